// The tables of luxprobe/environment/layout.glsl, and the albedo as engines lay it out.
#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "luxprobe/lights/environment.h"
#include "luxprobe/lights/environment_inputs.h"
#include "luxprobe/lights/tap_table.h"

namespace lux {
namespace {

static_assert(std::size(tap_table) == std::size_t{gpu::LUX_TAP_ROWS} * gpu::LUX_TAP_VIEWS * gpu::LUX_TAP_ROUGHNESSES);

// Gauss's rule of eight points, from 0 to 1: places and weights.
constexpr std::array<std::array<double, 2>, 8> gauss_rule{{{0.0198550718, 0.0506142681},
                                                           {0.1016667613, 0.1111905172},
                                                           {0.2372337950, 0.1568533229},
                                                           {0.4082826788, 0.1813418917},
                                                           {0.5917173212, 0.1813418917},
                                                           {0.7627662050, 0.1568533229},
                                                           {0.8983332387, 0.1111905172},
                                                           {0.9801449282, 0.0506142681}}};

double schlick_share(double cosine) {
  const double rest = 1 - cosine;
  return rest * rest * rest * rest * rest;
}

double node_value(int node) { return std::pow(static_cast<double>(node) / (gpu::LUX_ALBEDO_NODES - 1), 2); }

// The part of the albedo from the normals that lean one way, up to those that reflect into the horizon. `lean` is the
// view's component that way. A normal's slope is alpha t / (1 - t), which spreads the lobe evenly over t.
Vec2 albedo_along(double lean, double cos_view, double alpha) {
  const auto masking = [&](double cosine) {
    return std::sqrt(alpha * alpha * (1 - cosine * cosine) + cosine * cosine);
  };
  const double steepest = (lean + std::hypot(lean, cos_view)) / cos_view / alpha;
  const double half = steepest / (1 + steepest) / 2;
  Vec2 sum(0);
  for (const double start : {0.0, half}) {
    for (const auto& [place, weight] : gauss_rule) {
      const double t = start + half * place;
      const double stretched = t / (1 - t);
      const double slope = alpha * stretched;
      const double cos_half_squared = 1 / (1 + slope * slope);
      const double seen = cos_view + lean * slope;
      const double cos_light = 2 * seen * cos_half_squared - cos_view;
      const double normals = stretched / std::pow((1 + stretched * stretched) * (1 - t), 2);
      const double white =
          half * weight * normals * seen * cos_light / (cos_light * masking(cos_view) + cos_view * masking(cos_light));
      sum += white * Vec2(1, schlick_share(seen * std::sqrt(cos_half_squared)));
    }
  }
  return sum;
}

// At f0 = 1 and at f0 = 0.
Vec2 ggx_albedo(double cos_view, double alpha) {
  const double sin_view = std::sqrt(1 - cos_view * cos_view);
  Vec2 sum(0);
  for (const auto& [place, weight] : gauss_rule) {
    const double lean = sin_view * std::cos(place * pi / 2);
    sum += 2 * weight * (albedo_along(lean, cos_view, alpha) + albedo_along(-lean, cos_view, alpha));
  }
  return sum;
}

// The blur that has the weight, the mean direction and the variance of cos / pi times Schlick's share, over one side of
// a band of the hemisphere. The eye lies toward x.
glm::vec4 withheld_tap(double cos_view, double low_cosine, double high_cosine) {
  const Vec3 view(std::sqrt(1 - cos_view * cos_view), 0, cos_view);
  double total = 0;
  Vec3 flow(0);
  for (const auto& [height, height_weight] : gauss_rule) {
    const double cosine = std::lerp(low_cosine, high_cosine, height);
    for (const auto& [turn, turn_weight] : gauss_rule) {
      const Vec3 to_light(std::sqrt(1 - cosine * cosine) * Vec2(std::cos(pi * turn), std::sin(pi * turn)), cosine);
      const double weight = height_weight * turn_weight * cosine * schlick_share(length(to_light + view) / 2);
      total += weight;
      flow += weight * to_light;
    }
  }
  const auto variance = static_cast<float>(1 - length(flow) / total);
  return {Vec2(normalize(flow)), gpu::lux_level_of_variance(variance), total * (high_cosine - low_cosine)};
}

// The weights of each kind are made to add up to 1.
void put_taps(int view, int roughness, SkyTexture& tables) {
  const auto* taps = &tap_table[std::ptrdiff_t{roughness * gpu::LUX_TAP_VIEWS + view} * gpu::LUX_TAP_ROWS];
  const auto block = [&](int row) -> glm::vec4& {
    return tables.row(gpu::LUX_FIRST_TAP_LINE + row * gpu::LUX_TAP_ROUGHNESSES + roughness)[view];
  };
  Vec2 total(0);
  for (int row = 0; row < gpu::LUX_TAP_ROWS; ++row) {
    total += (row < gpu::LUX_TAP_PAIRS ? 2.0 : 1.0) * Vec2(taps[row][2], taps[row][3]);
  }
  for (int row = 0; row < gpu::LUX_TAP_ROWS; ++row) {
    const auto& [along, level, white, grazing, across] = taps[row];
    block(row) = {along, level, Vec2(white, grazing) / total};
    if (row < gpu::LUX_TAP_PAIRS) block(gpu::LUX_TAP_ROWS)[row] = static_cast<float>(across);
  }
}

SkyTexture make_tables() {
  constexpr std::array<double, gpu::LUX_WITHHELD_PAIRS + 1> bands{0, 0.45, 1};  // About even in weight, at grazing.
  SkyTexture tables{gpu::LUX_ALBEDO_NODES, gpu::LUX_SKY_TABLE_LINES};
  for (int x = 0; x < gpu::LUX_ALBEDO_NODES; ++x) {
    const double cos_view = std::max(node_value(x), double{gpu::LUX_MIN_COS_VIEW});
    for (int y = 0; y < gpu::LUX_ALBEDO_NODES; ++y) {
      tables.row(y)[x] = {ggx_albedo(cos_view, std::pow(std::max(node_value(y), 0.01), 2)), 0, 0};
    }
    for (std::size_t pair = 0; pair + 1 < bands.size(); ++pair) {
      tables.row(gpu::LUX_ALBEDO_NODES + static_cast<int>(pair))[x] =
          withheld_tap(cos_view, bands[pair], bands[pair + 1]);
    }
  }
  for (int roughness = 0; roughness < gpu::LUX_TAP_ROUGHNESSES; ++roughness) {
    for (int view = 0; view < gpu::LUX_TAP_VIEWS; ++view) put_taps(view, roughness, tables);
  }
  return tables;
}

}  // namespace

SkyTexture albedo_table() {
  SkyTexture table{gpu::LUX_ALBEDO_NODES, gpu::LUX_ALBEDO_NODES};
  for (int y = 0; y < table.height; ++y) {
    for (int x = 0; x < table.width; ++x) {
      const Vec2 albedo = ggx_albedo((x + 0.5) / table.width, std::pow((y + 0.5) / table.height, 2));
      table.row(y)[x] = {albedo.x - albedo.y, albedo.y, 0, 0};
    }
  }
  return table;
}

const SkyTexture& environment_tables() {
  static const SkyTexture tables = make_tables();
  return tables;
}

}  // namespace lux
