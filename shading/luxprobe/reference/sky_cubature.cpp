#include "luxprobe/reference/sky_cubature.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <tuple>
#include <vector>

namespace lux::reference {
namespace {

constexpr int most_sky_depth = 24;  // 2e-8 radians.
constexpr std::size_t most_sky_leaves = 400'000;

// The nodes of a patch's four quarters, by row and column.
template <typename T>
using Lattice = std::array<std::array<T, 5>, 5>;

struct SkyLeaf {
  SkyPatch patch;
  Rgb first{0, 0, 0};  // The integrals of the two members of the lobe's pair.
  Rgb second{0, 0, 0};
  Rgb light{0, 0, 0};
  Pair doubt{0, 0};  // Times `light`, it bounds their errors.
};

// The most by which the parabolas through every other node miss the rest.
Pair misfit_of(const Lattice<Pair>& values) {
  const auto filled = [](const Pair& a, const Pair& b, const Pair& c) {
    return std::array{a, 0.375 * a + 0.75 * b - 0.125 * c, b, 0.375 * c + 0.75 * b - 0.125 * a, c};
  };
  const auto along = [&](std::size_t row) { return filled(values[row][0], values[row][2], values[row][4]); };
  const std::array rows{along(0), along(2), along(4)};
  Pair misfit(0);
  for (std::size_t x = 0; x < 5; ++x) {
    const std::array column = filled(rows[0][x], rows[1][x], rows[2][x]);
    for (std::size_t y = 0; y < 5; ++y) misfit = max(misfit, abs(values[y][x] - column[y]));
  }
  return misfit;
}

Vec2 unit_at(double angle) { return {std::cos(angle), std::sin(angle)}; }

// The turn from one node to the next.
const Vec2& step_at(int depth) {
  static const auto steps = [] {
    std::array<Vec2, most_sky_depth + 1> all;
    for (int each = 0; Vec2 & step : all) step = unit_at(SkyPatch{each++}.height() / 4);
    return all;
  }();
  return steps[static_cast<std::size_t>(depth)];
}

class SkyWalk {
 public:
  SkyWalk(const Sky& sky, const SkyIntegrand& integrand) : sky_(sky), integrand_(integrand) {}

  // Adds the patch to `leaves`; or its parts, if its nodes are so far apart that a peak could hide between them.
  void visit(const SkyPatch& patch, bool is_resolved) {
    const Lattice<Vec3> directions = directions_in(patch);
    const double radius = patch.height() * std::sqrt(0.5);
    if (integrand_.has_horizon && directions[2][2].z < -radius) return;
    const bool on_horizon = integrand_.has_horizon && directions[2][2].z < radius;
    if (!is_resolved && patch.depth < most_sky_depth && ((on_horizon && patch.depth < 2) || hides_a_peak(directions))) {
      split(patch, false);
      return;
    }

    SkyLeaf leaf{patch};
    const Lattice<Pair> values = lobe_at(directions);
    const std::array<Sky::Weights, 4> quarters = sky_.weights_of_quarters(patch);
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const Sky::Weights& weights = quarters[quarter];
      for (std::size_t y = 0; y < 3; ++y) {
        for (std::size_t x = 0; x < 3; ++x) {
          const Pair& value = values[quarter / 2 * 2 + y][quarter % 2 * 2 + x];
          leaf.first += value.x * weights[y][x];
          leaf.second += value.y * weights[y][x];
          leaf.light += weights[y][x];
        }
      }
    }
    // Halving a patch leaves an eighth of a smooth lobe's misfit, which is taken as a quarter. The horizon's kink or
    // step leaves more where the light may all lie just there, which it cannot within a texel.
    leaf.doubt = misfit_of(values) * (on_horizon && patch.width() > sky_.texel_angle() / 2 ? 1 : 0.25);
    if (leaf.light != Rgb(0)) leaves.push_back(leaf);
  }

  void split(const SkyPatch& patch, bool is_resolved) {
    if (is_narrow(patch)) {
      for (const int down : {0, 1}) visit(patch.half(down), is_resolved);
    } else {
      for (int quarter = 0; quarter < 4; ++quarter) visit(patch.quarter(quarter % 2, quarter / 2), is_resolved);
    }
  }

  std::vector<SkyLeaf> leaves;

 private:
  // Whether its halves are still no wider than high. Stored patches are whole quarters.
  bool is_narrow(const SkyPatch& patch) const {
    const int rows_from_pole = std::min(patch.row + 1, patch.rows() - patch.row);
    return patch.depth + 1 >= sky_.stored_depths() && rows_from_pole * patch.width() <= 0.5;
  }

  Lattice<Pair> lobe_at(const Lattice<Vec3>& directions) const {
    Rays rays;
    rays.used = 32;  // A whole number of vectors.
    for (std::size_t i = 0; i < rays.used; ++i) {
      const Vec3& direction = directions[i / 5 % 5][i % 5];
      std::tie(rays.x[i], rays.y[i], rays.z[i]) = std::tie(direction.x, direction.y, direction.z);
    }
    integrand_.lobe(rays);
    Lattice<Pair> values;
    for (std::size_t i = 0; i < 25; ++i) {
      const bool is_below = integrand_.has_horizon && rays.z[i] <= 0;
      values[i / 5][i % 5] = is_below ? Pair(0) : Pair(rays.first[i], rays.second[i]);
    }
    return values;
  }

  Lattice<Vec3> directions_in(const SkyPatch& patch) const {
    const auto turned = [](const Vec2& v, const Vec2& by) {
      return Vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
    };
    std::array<Vec3, 5> headings;
    Vec2 longitude = -unit_at(patch.column * patch.width());
    for (Vec3& heading : headings) {
      heading = integrand_.sky.to_world({longitude, 0});
      longitude = turned(longitude, step_at(patch.column_depth));
    }
    Lattice<Vec3> directions;
    Vec2 polar = unit_at(patch.row * patch.height());
    for (std::array<Vec3, 5>& row : directions) {
      for (std::size_t x = 0; x < 5; ++x) row[x] = polar.y * headings[x] + polar.x * integrand_.sky.z;
      polar = turned(polar, step_at(patch.depth));
    }
    return directions;
  }

  bool hides_a_peak(const Lattice<Vec3>& directions) const {
    const Response* guide = integrand_.guide;
    if (!guide) return false;
    const Vec3& centre = directions[2][2];
    const Focus focus = guide->focus(centre);
    const double streak = guide->has_streak() ? guide->off_streak(centre) : 0;
    return std::ranges::any_of(
        std::array{directions[0][0], directions[0][4], directions[4][0], directions[4][4]}, [&](const Vec3& corner) {
          return focus.length(corner - centre) > 0.7 ||
                 (guide->has_streak() && std::abs(guide->off_streak(corner) - streak) > 0.7 * std::hypot(1.0, streak));
        });
  }

  const Sky& sky_;
  const SkyIntegrand& integrand_;
};

SkyIntegral sum_of(const std::vector<SkyLeaf>& leaves) {
  SkyIntegral sum{};
  for (const SkyLeaf& leaf : leaves) {
    int channel = 0;
    for (Integral& integral : sum) {
      integral.value += Pair(leaf.first[channel], leaf.second[channel]);
      integral.error += leaf.doubt * leaf.light[channel];
      ++channel;
    }
  }
  // The stored weights are floats, and some are negative.
  for (Integral& integral : sum) integral = {max(integral.value, 0.0), integral.error + 1e-6 * abs(integral.value)};
  return sum;
}

}  // namespace

SkyIntegral integrate(const Sky& sky, const SkyIntegrand& integrand, const SkyAim& aim) {
  SkyWalk walk(sky, integrand);
  for (int row = 0; row < SkyPatch::first_rows; ++row) {
    for (int column = 0; column < 2 * SkyPatch::first_rows; ++column) walk.visit({0, column, row}, false);
  }
  while (true) {
    const SkyIntegral sum = sum_of(walk.leaves);
    const auto weighed = [&](Pair Integral::* part) {
      return aim.color.r * (sum[0].*part) + aim.color.g * (sum[1].*part) + aim.color.b * (sum[2].*part);
    };
    const Pair allowed = aim.relative_error * max(weighed(&Integral::value), aim.least_value);
    const Pair error = weighed(&Integral::error);
    if ((error.x <= allowed.x && error.y <= allowed.y) || walk.leaves.size() > most_sky_leaves) return sum;

    // Those that are worse than the mean; or, near the end, than an even share of what is allowed.
    const Pair bar = max(error, allowed) / static_cast<double>(walk.leaves.size());
    std::vector<SkyPatch> worst;
    std::erase_if(walk.leaves, [&](const SkyLeaf& leaf) {
      const Pair own = leaf.doubt * dot(leaf.light, aim.color);
      if (leaf.patch.depth >= most_sky_depth || (own.x < bar.x && own.y < bar.y)) return false;
      worst.push_back(leaf.patch);
      return true;
    });
    if (worst.empty()) return sum;
    for (const SkyPatch& patch : worst) walk.split(patch, true);
  }
}

}  // namespace lux::reference
