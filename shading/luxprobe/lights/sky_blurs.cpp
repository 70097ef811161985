#include "luxprobe/lights/sky_blurs.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "luxprobe/lights/sphere_map.h"

namespace lux {
namespace {

// A map, and the variance that resampling has added to the sky: in square radians, down the map.
struct Reduced {
  SkyTexture map;
  double variance = 0;
};

// That of a tent, by which a map is both made and read.
double tent_variance(int rows) { return (pi / rows) * (pi / rows) / 6; }

Reduced reduced(const SkyTexture& map, double variance, int rows) {
  return {resampled(map, rows), variance + 2 * tent_variance(rows)};
}

SkyTexture blurred_to_level(const Reduced& base, int level) {
  // Along the map, texels narrow toward the poles; over the whole sphere, that leaves 5/6 of the variance.
  const double missing = 1 / (gpu::lux_blur_exponent(level) + 1.5) - 5.0 / 6 * base.variance;
  return blurred(base.map, 1 / missing - 1.5);
}

// Irradiance over pi. A step back along the heat equation undoes the blur of resampling, which is 0.2% under a sun.
SkyTexture diffuse_map(const Reduced& base) {
  constexpr double probe_exponent = 200;
  SkyTexture map = blurred(base.map, 1);
  const SkyTexture softer = blurred(map, probe_exponent);
  const auto step = static_cast<float>(5.0 / 6 * base.variance * (probe_exponent + 1.5));
  for (std::size_t i = 0; i < map.values.size(); ++i) map.values[i] += step * (map.values[i] - softer.values[i]);
  return map;
}

}  // namespace

SkyTexture sharp_map(const LightImage& image, int most_rows) {
  if (image.height > most_rows) return resampled(image, most_rows);
  SkyTexture map{image.width, image.height};
  std::ranges::transform(image.texels, map.values.begin(), [](const glm::vec3& texel) { return glm::vec4(texel, 0); });
  return map;
}

SkyBlurs blurs_of(const SkyTexture& sharp) {
  const int finest = sharp.height > 128 ? 14 : sharp.height > 64 ? 12 : 10;
  SkyBlurs blurs{std::vector<SkyTexture>(static_cast<std::size_t>(finest) + 1)};
  std::array<Reduced, 2> bases;  // Of the even levels, and of the odd.
  for (int level = finest; level >= 0; --level) {
    const auto rows = static_cast<int>(gpu::lux_sky_level_place(level, finest).w);
    Reduced& base = bases[static_cast<std::size_t>(level % 2)];
    if (base.map.height == 0) base = reduced(sharp, 0, rows);
    if (base.map.height != rows) base = reduced(base.map, base.variance, rows);
    blurs.levels[static_cast<std::size_t>(level)] = blurred_to_level(base, level);
    if (rows == static_cast<int>(gpu::LUX_SKY_DIFFUSE_PLACE.w)) blurs.diffuse = diffuse_map(base);
  }
  return blurs;
}

}  // namespace lux
