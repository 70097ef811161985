#include "fit/taps/lobe_error.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "luxprobe/reference/response.h"

namespace lux::fit {
namespace {

// Directions on one side of the plane of incidence: columns go round in it, and rows away from it.
constexpr std::size_t columns = 48;
constexpr std::size_t rows = 16;
constexpr std::size_t nodes = columns * rows;
using Field = std::array<float, nodes>;

constexpr float dielectric_f0 = 0.04F;

// In the frame of lux_tap_direction: z is the mirror direction, and x leads from it toward the normal.
struct Grid {
  Field x, y, z, solid_angle;
  Field white, grazing;  // The true lobes times the solid angle.
};

// An angle and its step. They are `fine` apart near 0, and grow geometrically to `reach` at 1.
Vec2 spaced(double place, double step, double fine, double reach) {
  const double rate = std::asinh(reach / fine);
  return fine * Vec2(std::sinh(rate * place), rate * step * std::cosh(rate * place));
}

Grid grid_for(double cos_view, double roughness, const gpu::LuxTapUnits& units, const Vec2& jitter) {
  const double sin_view = std::sqrt(1 - cos_view * cos_view);
  const reference::Response response({.view = {sin_view, 0, cos_view}, .roughness = roughness});
  std::array<Vec3, columns> round;
  for (std::size_t i = 0; i < columns; ++i) {
    const Vec2 angle =
        spaced(2 * (static_cast<double>(i) + jitter.x) / columns - 1, 2.0 / columns, 2 * units.along, pi);
    round[i] = {std::sin(angle.x), std::cos(angle.x), angle.y};
  }
  Grid grid;
  for (std::size_t j = 0; j < rows; ++j) {
    const Vec2 away = spaced((static_cast<double>(j) + jitter.y) / rows, 1.0 / rows, 2 * units.across, pi / 2);
    const double cosine = std::cos(away.x);
    const double sine = std::sin(away.x);
    for (std::size_t i = 0, n = j * columns; i < columns; ++i, ++n) {
      const Vec3 local(cosine * round[i].x, sine, cosine * round[i].y);
      const Vec3 world(local.x * cos_view - local.z * sin_view, local.y, local.x * sin_view + local.z * cos_view);
      const double solid_angle = 2 * cosine * round[i].z * away.y;  // Of both sides.
      const Rgb lobes = solid_angle * reference::at_f0(response.at(response.basis().to_local(world)), {1, 0, 0});
      grid.x[n] = static_cast<float>(local.x);
      grid.y[n] = static_cast<float>(local.y);
      grid.z[n] = static_cast<float>(local.z);
      grid.solid_angle[n] = static_cast<float>(solid_angle);
      grid.white[n] = static_cast<float>(lobes.r);
      grid.grazing[n] = static_cast<float>(lobes.g);
    }
  }
  return grid;
}

// One tap's blur times the solid angle, and its slopes.
struct Blur {
  std::size_t row;
  float side;
  glm::vec2 offset;
  glm::vec3 centre;
  Field value, by_level, by_cosine;
};

LUX_WIDE_VECTORS void fill(Blur& blur, const Grid& grid, float place) {
  const int lower = std::clamp(static_cast<int>(place), 0, 29);
  const float upper_share = std::clamp(place - static_cast<float>(lower), 0.0F, 1.0F);
  const glm::vec2 power(gpu::lux_blur_exponent(lower), gpu::lux_blur_exponent(lower + 1));
  const glm::vec2 peak = (power + 1.0F) / (2 * gpu::LUX_PI);
  const glm::vec3 centre = blur.centre;
#pragma omp simd
  for (std::size_t n = 0; n < nodes; ++n) {
    const float x = grid.x[n] - centre.x;
    const float y = grid.y[n] - centre.y;
    const float z = grid.z[n] - centre.z;
    const float drop = std::min((x * x + y * y + z * z) / 2, 0.999999F);  // 1 - cosine, with all its digits.
    const float log_cosine = std::log1p(-drop);
    const float wide = grid.solid_angle[n] * peak.x * std::exp(std::max(power.x * log_cosine, -30.0F));
    const float narrow = grid.solid_angle[n] * peak.y * std::exp(std::max(power.y * log_cosine, -30.0F));
    blur.by_level[n] = narrow - wide;
    blur.value[n] = wide + upper_share * (narrow - wide);
    blur.by_cosine[n] =
        (power.x * wide + upper_share * (power.y * narrow - power.x * wide)) / std::max(1 - drop, 0.02F);
  }
}

float sum_of(const Field& field) {
  float sum = 0;
  for (const float value : field) sum += value;
  return sum;
}

// The loss is the sum of |error| under sources of several sizes, each a block of the grid. This is its slope by the
// error at each node.
Field slope_of_loss(const Field& error) {
  Field slope{};
  for (const std::size_t doublings : {0U, 1U, 2U, 3U}) {
    std::array<float, nodes> blocks{};
    const auto block_of = [&](std::size_t n) {
      return (n / columns >> doublings) * columns + (n % columns >> doublings);
    };
    for (std::size_t n = 0; n < nodes; ++n) blocks[block_of(n)] += error[n];
    const float soft = 1e-5F * static_cast<float>(1U << doublings);  // Rounds the corner of |x|.
    for (float& block : blocks) block /= std::abs(block) + soft;
    for (std::size_t n = 0; n < nodes; ++n) slope[n] += blocks[block_of(n)];
  }
  return slope;
}

}  // namespace

LobeError lobe_error(const Taps& taps, double cos_view, double roughness, const Vec2& jitter) {
  const auto units = gpu::lux_tap_units(static_cast<float>(cos_view), static_cast<float>(roughness * roughness));
  const Grid grid = grid_for(cos_view, roughness, units, jitter);
  thread_local std::vector<Blur> blurs(gpu::LUX_TAP_ROWS + gpu::LUX_TAP_PAIRS);
  glm::vec2 total(0);  // The weights are shares of their sums.
  for (std::size_t k = 0; k < blurs.size(); ++k) {
    Blur& blur = blurs[k];
    blur.row = k % taps.size();
    blur.side = blur.row >= gpu::LUX_TAP_PAIRS ? 0.0F : k == blur.row ? 1.0F : -1.0F;
    const Tap& tap = taps[blur.row];
    blur.offset = {units.along * tap[along], blur.side * units.across * tap[across]};
    blur.centre = gpu::lux_tap_direction(blur.offset.x, blur.offset.y);
    fill(blur, grid, units.level + tap[level]);
    total += glm::vec2(tap[white], tap[grazing]);
  }

  Field of_white{};
  Field of_grazing{};
  for (const Blur& blur : blurs) {
    const glm::vec2 weight = glm::vec2(taps[blur.row][white], taps[blur.row][grazing]) / total;
    for (std::size_t n = 0; n < nodes; ++n) {
      of_white[n] += weight.x * blur.value[n];
      of_grazing[n] += weight.y * blur.value[n];
    }
  }

  const glm::vec2 albedo(sum_of(grid.white), sum_of(grid.grazing) + 1e-12F);
  const float plain = dielectric_f0 * albedo.x / (dielectric_f0 * albedo.x + (1 - dielectric_f0) * albedo.y);
  LobeError result;
  Field metal_error;
  Field dielectric_error;
  for (std::size_t n = 0; n < nodes; ++n) {
    metal_error[n] = of_white[n] - grid.white[n] / albedo.x;
    dielectric_error[n] = plain * metal_error[n] + (1 - plain) * (of_grazing[n] - grid.grazing[n] / albedo.y);
    result.under_a_sun += std::abs(metal_error[n]);
  }

  Field by_white = slope_of_loss(metal_error);
  Field by_grazing = slope_of_loss(dielectric_error);
  glm::vec2 by_total(0);
  for (std::size_t n = 0; n < nodes; ++n) {
    by_white[n] += plain * by_grazing[n];
    by_grazing[n] *= 1 - plain;
    by_total += glm::vec2(by_white[n] * of_white[n], by_grazing[n] * of_grazing[n]);
  }

  for (const Blur& blur : blurs) {
    const glm::vec2 weight = glm::vec2(taps[blur.row][white], taps[blur.row][grazing]) / total;
    glm::vec2 by_weight = -by_total;
    glm::vec3 pull(0);
    Tap& slopes = result.slopes[blur.row];
    for (std::size_t n = 0; n < nodes; ++n) {
      const float by_value = weight.x * by_white[n] + weight.y * by_grazing[n];
      by_weight += blur.value[n] * glm::vec2(by_white[n], by_grazing[n]);
      slopes[level] += by_value * blur.by_level[n];
      pull += by_value * blur.by_cosine[n] * (glm::vec3(grid.x[n], grid.y[n], grid.z[n]) - blur.centre);
    }
    const float scale = 1 + blur.centre.z;
    const glm::vec2 by_offset = scale * (glm::vec2(pull) - blur.offset * dot(pull, blur.centre + glm::vec3(0, 0, 1)));
    slopes[along] += units.along * by_offset.x;
    slopes[across] += blur.side * units.across * by_offset.y;
    slopes[white] += by_weight.x / total.x;
    slopes[grazing] += by_weight.y / total.y;
  }
  return result;
}

}  // namespace lux::fit
