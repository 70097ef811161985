#include "luxprobe/reference/sky.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace lux::reference {
namespace {

// Between two texels' centres the image is linear, so Gauss's rule of three points is exact along it. Down it there is
// a sine too, and the rule is good to 1e-7.
TexelRun run_over(int index, int patches, int texels, bool down) {
  constexpr std::array<std::array<double, 2>, 3> rule{
      {{0.1127016653792583, 5.0 / 18}, {0.5, 8.0 / 18}, {0.8872983346207417, 5.0 / 18}}};
  const double span = static_cast<double>(texels) / patches;
  const double start = index * span - 0.5;  // In texels, from the first one's centre.
  const double radians_per_texel = (down ? pi : 2 * pi) / texels;
  TexelRun run{static_cast<int>(std::floor(start))};
  run.shares.reserve(static_cast<std::size_t>(span) + 3);
  run.shares.emplace_back(0);
  for (int texel = run.first; texel < start + span; ++texel) {
    const double from = std::max<double>(texel, start);
    const double length = std::min<double>(texel + 1, start + span) - from;
    Vec3 of_next(0);
    for (const auto& [place, weight] : rule) {
      const double at = from + place * length;
      const double measure =
          weight * length * radians_per_texel * (down ? std::sin((at + 0.5) * radians_per_texel) : 1);
      const Vec3 part = measure * parabolas_at((at - start) / span);
      run.shares.back() += (texel + 1 - at) * part;
      of_next += (at - texel) * part;
    }
    run.shares.push_back(of_next);
  }
  return run;
}

std::vector<TexelRun> runs_over(int patches, int texels, bool down) {
  std::vector<TexelRun> runs;
  for (int index = 0; index < patches; ++index) runs.push_back(run_over(index, patches, texels, down));
  return runs;
}

Sky::Weights weights_under(const LightImage& image, const TexelRun& along, const TexelRun& down) {
  Sky::Weights weights{};
  int row = down.first;
  for (const Vec3& of_row : down.shares) {
    std::array<Rgb, 3> sums{};
    const glm::vec3* texels = &image.at(0, std::clamp(row++, 0, image.height - 1));
    int column = along.first < 0 ? image.width - 1 : along.first;
    for (const Vec3& of_column : along.shares) {
      const Rgb texel = texels[column];
      sums = {sums[0] + of_column.x * texel, sums[1] + of_column.y * texel, sums[2] + of_column.z * texel};
      if (++column == image.width) column = 0;
    }
    for (std::size_t i = 0; i < 3; ++i) {
      weights[0][i] += of_row.x * sums[i];
      weights[1][i] += of_row.y * sums[i];
      weights[2][i] += of_row.z * sums[i];
    }
  }
  return weights;
}

// A patch's parabolas are parabolas over its quarters too, so its weights follow from theirs.
Sky::Weights from_quarters(const Sky& sky, const SkyPatch& patch) {
  const std::array<Sky::Weights, 4> quarters = sky.weights_of_quarters(patch);
  Sky::Weights weights{};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const glm::ivec2 side(quarter % 2, quarter / 2);
    const Sky::Weights& inner = quarters[static_cast<std::size_t>(quarter)];
    for (std::size_t node = 0; node < 9; ++node) {
      const Vec2 place = Vec2(side) / 2.0 + Vec2(glm::ivec2(node % 3, node / 3)) / 4.0;
      const Vec3 along = parabolas_at(place.x);
      const Vec3 down = parabolas_at(place.y);
      for (std::size_t to = 0; to < 9; ++to) {
        const double share = down[static_cast<int>(to / 3)] * along[static_cast<int>(to % 3)];
        if (share != 0) weights[to / 3][to % 3] += share * inner[node / 3][node % 3];
      }
    }
  }
  return weights;
}

}  // namespace

Sky::Sky(const LightImage& image) : image_(image) {
  constexpr int moments_depth = 2;  // Where a parabola follows the second harmonics to 1e-4.
  constexpr int most_depth = 5;     // Which takes 19 MB.
  int deepest = moments_depth;
  while (deepest < most_depth && 4 * SkyPatch{deepest}.rows() < image.height) ++deepest;
  levels_.resize(static_cast<std::size_t>(deepest) + 1);

  constexpr int most_run_depth = 7;
  for (SkyPatch patch; patch.depth <= most_run_depth; patch = patch.quarter(0, 0)) {
    runs_along_.push_back(runs_over(patch.columns(), image.width, false));
    runs_down_.push_back(runs_over(patch.rows(), image.height, true));
  }

  for (int depth = deepest; depth >= 0; --depth) {
    const auto level = static_cast<std::size_t>(depth);
    for (SkyPatch patch{depth}; patch.row < patch.rows(); ++patch.row) {
      for (patch.column = 0; patch.column < patch.columns(); ++patch.column) {
        const Weights exact = depth == deepest
                                  ? weights_under(image, runs_along_[level][static_cast<std::size_t>(patch.column)],
                                                  runs_down_[level][static_cast<std::size_t>(patch.row)])
                                  : from_quarters(*this, patch);
        Stored& stored = levels_[level].emplace_back();
        for (std::size_t node = 0; node < 9; ++node) stored[node / 3][node % 3] = exact[node / 3][node % 3];
        if (depth == moments_depth) add_moments(patch);
      }
    }
  }
}

void Sky::add_moments(const SkyPatch& patch) {
  const Weights of_nodes = stored_weights(patch);
  for (std::size_t node = 0; node < 9; ++node) {
    const Vec2 angles = patch.height() * (Vec2(patch.column, patch.row) + Vec2(glm::ivec2(node % 3, node / 3)) / 2.0);
    const std::array direction{-std::sin(angles.y) * std::cos(angles.x), -std::sin(angles.y) * std::sin(angles.x),
                               std::cos(angles.y)};
    const Rgb& weight = of_nodes[node / 3][node % 3];
    total_ += weight;
    for (std::size_t i = 0; i < 3; ++i) {
      first_moments_[i] += direction[i] * weight;
      for (std::size_t j = 0; j < 3; ++j) second_moments_[i][j] += direction[i] * direction[j] * weight;
    }
  }
}

std::array<Sky::Weights, 4> Sky::weights_of_quarters(const SkyPatch& patch) const {
  const SkyPatch first = patch.quarter(0, 0);
  if (first.depth < std::ssize(levels_)) {
    return {stored_weights(first), stored_weights(patch.quarter(1, 0)), stored_weights(patch.quarter(0, 1)),
            stored_weights(patch.quarter(1, 1))};
  }
  const auto under = [&](std::span<const TexelRun> along, std::span<const TexelRun> down) {
    return std::array{weights_under(image_, along[0], down[0]), weights_under(image_, along[1], down[0]),
                      weights_under(image_, along[0], down[1]), weights_under(image_, along[1], down[1])};
  };
  if (first.depth < std::ssize(runs_down_)) {
    const auto pair_in = [](const std::vector<std::vector<TexelRun>>& runs, int depth, int index) {
      return std::span(runs[static_cast<std::size_t>(depth)]).subspan(static_cast<std::size_t>(index), 2);
    };
    return under(pair_in(runs_along_, first.column_depth, first.column), pair_in(runs_down_, first.depth, first.row));
  }
  return under(std::array{run_over(first.column, first.columns(), image_.width, false),
                          run_over(first.column + 1, first.columns(), image_.width, false)},
               std::array{run_over(first.row, first.rows(), image_.height, true),
                          run_over(first.row + 1, first.rows(), image_.height, true)});
}

Sky::Weights Sky::stored_weights(const SkyPatch& patch) const {
  const int index = patch.row * patch.columns() + patch.column;
  const Stored& stored = levels_[static_cast<std::size_t>(patch.depth)][static_cast<std::size_t>(index)];
  Weights weights;
  for (std::size_t node = 0; node < 9; ++node) weights[node / 3][node % 3] = stored[node / 3][node % 3];
  return weights;
}

// Up to the second band, the clamped cosine is 1/4 + c / 2 + 5/32 (3 c^2 - 1) (Ramamoorthi and Hanrahan 2001).
Rgb Sky::by_harmonics(const Vec3& normal) const {
  const std::array axes{normal.x, normal.y, normal.z};
  Rgb lux = 3.0 / 32 * total_;
  for (std::size_t i = 0; i < 3; ++i) {
    lux += axes[i] / 2 * first_moments_[i];
    for (std::size_t j = 0; j < 3; ++j) lux += 15.0 / 32 * axes[i] * axes[j] * second_moments_[i][j];
  }
  return lux / pi;
}

Rgb Sky::facing() const {
  Rgb facing(0);
  for (int channel = 0; channel < 3; ++channel) {
    const double flow = std::hypot(first_moments_[0][channel], first_moments_[1][channel], first_moments_[2][channel]);
    facing[channel] = std::max(flow, total_[channel] / 4) / pi;
  }
  return facing;
}

}  // namespace lux::reference
