#include "luxprobe/lights/environment.h"

#include <algorithm>
#include <array>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/sky_sources.h"
#include "luxprobe/lights/sphere_map.h"

namespace lux {
namespace {

// A texel is then 0.18 degrees, and the lobe of the least roughness 0.3 degrees wide at half its height.
constexpr int most_sharp_rows = 1024;

SkyTexture sharp_map(const LightImage& image) {
  if (image.height > most_sharp_rows) return resampled(image, most_sharp_rows);
  SkyTexture map{image.width, image.height};
  std::ranges::transform(image.texels, map.values.begin(), [](const glm::vec3& texel) { return glm::vec4(texel, 0); });
  return map;
}

// At the top and the bottom, a blurred map goes on over the pole, so that it is smooth there. The sharp one clamps.
enum class Pole { crossed, clamped };

void paste(const SkyTexture& map, const glm::ivec4& place, Pole pole, SkyTexture& atlas) {
  for (int y = -1; y <= map.height; ++y) {
    const int row = std::clamp(y, 0, map.height - 1);
    const int shift = row != y && pole == Pole::crossed ? map.width / 2 : 0;
    glm::vec4* out = atlas.row(place.y + y) + place.x;
    std::rotate_copy(map.row(row), map.row(row) + shift, map.row(row) + map.width, out);
    out[-1] = out[map.width - 1];
    out[map.width] = out[0];
  }
}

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

PreparedEnvironment prepare_environment(const LightImage& image) {
  SkyTexture sharp = sharp_map(image);
  gpu::LuxSky sky{};
  for (const gpu::LuxSkySource& source : take_out_sources(sharp)) sky.sources[sky.source_count++] = source;

  // The finest blur is about as wide as the sharp map's texels, within what is quick to make.
  sky.finest = sharp.height > 128 ? 14 : sharp.height > 64 ? 12 : 10;
  const auto place_of = [&](int level) { return glm::ivec4(gpu::lux_sky_level_place(level, sky.finest)); };
  const glm::ivec4 last = place_of(sky.finest);
  const glm::ivec4 last_odd = place_of(sky.finest - 1);
  const glm::ivec4 sharp_place(1, last.y + last.w + 2, sharp.width, sharp.height);
  SkyTexture atlas{std::max(last_odd.x + last_odd.z + 1, sharp.width + 2), sharp_place.y + sharp.height + 1};
  sky.sharp = sharp_place;
  sky.texel = 1.0F / glm::vec2(atlas.width, atlas.height);
  paste(sharp, sharp_place, Pole::clamped, atlas);

  const glm::ivec4 diffuse_place(gpu::LUX_SKY_DIFFUSE_PLACE);
  std::array<Reduced, 2> bases;  // Of the even levels, and of the odd.
  for (int level = sky.finest; level >= 0; --level) {
    const glm::ivec4 place = place_of(level);
    Reduced& base = bases[static_cast<std::size_t>(level % 2)];
    if (base.map.height == 0) base = reduced(sharp, 0, place.w);
    if (base.map.height != place.w) base = reduced(base.map, base.variance, place.w);
    paste(blurred_to_level(base, level), place, Pole::crossed, atlas);
    if (place.w == diffuse_place.w) paste(diffuse_map(base), diffuse_place, Pole::crossed, atlas);
  }
  return {sky, std::move(atlas)};
}

Rgb environment_nits(const Light& light, const Vec3& direction) {
  if (!light.image) return light.intensity * light.color;
  const auto [forward, right] = axes_of(light);
  const Vec3 in_sky(dot(direction, forward), dot(direction, right), dot(direction, cross(right, forward)));
  return light.intensity * light.color * Rgb(bilinear_sample(*light.image, in_sky));
}

}  // namespace lux
