#include "luxprobe/lights/environment_inputs.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>

#include "luxprobe/lights/sky_blurs.h"
#include "luxprobe/lights/sphere_map.h"

namespace lux {
namespace {

constexpr int cube_levels = 5;
constexpr int cube_side = 128;

struct MapShare {
  const SkyTexture* map;
  double share = 0;
};

// With z the cosine from its centre, a split sum's blur is z / (1 - ratio z)^2: a series in the powers of z, each of
// which lies between two of the blurs that there are.
std::vector<MapShare> split_sum_shares(const SkyBlurs& blurs, double alpha) {
  const double ratio = (1 - alpha * alpha) / (1 + alpha * alpha);
  const auto variance = [](double exponent) { return 1 / (exponent + 1.5); };
  std::vector<MapShare> shares;
  for (const SkyTexture& map : blurs.levels) shares.push_back({&map});
  const int last = static_cast<int>(shares.size()) - 1;
  shares.push_back({&blurs.diffuse, 0.5});
  int level = 0;
  for (int power = 2; std::pow(ratio, power - 1) > 1e-6; ++power) {
    while (level + 1 < last && gpu::lux_blur_exponent(level + 1) < static_cast<float>(power)) ++level;
    const double wider = variance(gpu::lux_blur_exponent(level));
    const double past =
        std::min((wider - variance(power)) / (wider - variance(gpu::lux_blur_exponent(level + 1))), 1.0);
    const double weight = std::pow(ratio, power - 1) * power / (power + 1);
    shares[static_cast<std::size_t>(level)].share += weight * (1 - past);
    shares[static_cast<std::size_t>(level) + 1].share += weight * past;
  }
  std::erase_if(shares, [](const MapShare& each) { return each.share == 0; });
  const double total = std::transform_reduce(shares.begin(), shares.end(), 0.0, std::plus(),
                                             [](const MapShare& each) { return each.share; });
  for (MapShare& each : shares) each.share /= total;
  return shares;
}

SkyTexture cube_of(const std::vector<MapShare>& shares, int side) {
  SkyTexture cube{side, 6 * side};
  for (int y = 0; y < cube.height; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec2 place = equirectangular_place(cube_direction(x, y, side));
      for (const auto& [map, share] : shares)
        cube.row(y)[x] += static_cast<float>(share) * max(bilinear_sample(*map, place), 0.0F);
    }
  }
  return cube;
}

}  // namespace

Vec3 cube_direction(int x, int y, int side) {
  const double s = (2.0 * x + 1) / side - 1;
  const double t = (2.0 * (y % side) + 1) / side - 1;
  const std::array<Vec3, 6> faces{{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return faces.at(static_cast<std::size_t>(y / side));
}

std::vector<SkyTexture> prefiltered_cube(const LightImage& image) {
  const SkyTexture sharp = sharp_map(image);
  const SkyBlurs blurs = blurs_of(sharp);
  // A sun that is smaller than the cube's texels could fall between them.
  std::vector levels{cube_of({{sharp.height > 2 * cube_side ? &blurs.levels.back() : &sharp, 1}}, cube_side)};
  for (int level = 1; level < cube_levels; ++level) {
    levels.push_back(cube_of(split_sum_shares(blurs, std::pow(level / (cube_levels - 1.0), 2)), cube_side >> level));
  }
  return levels;
}

std::array<glm::vec4, 9> sky_harmonics(const LightImage& image) {
  const SkyTexture map = resampled(image, 256);
  std::array<Rgb, 9> sums{};
  for (int row = 0; row < map.height; ++row) {
    const double solid_angle = texel_solid_angle(map, row);
    for (int column = 0; column < map.width; ++column) {
      const Rgb lux = solid_angle * Rgb(map.row(row)[column]);
      const glm::vec3 direction = texel_direction(map, column, row);
      int index = 0;
      for (Rgb& sum : sums) sum += double{gpu::lux_harmonic(index++, direction)} * lux;
    }
  }
  std::array<glm::vec4, 9> coefficients;
  std::ranges::transform(sums, coefficients.begin(), [](const Rgb& sum) { return glm::vec4(sum, 0); });
  return coefficients;
}

}  // namespace lux
