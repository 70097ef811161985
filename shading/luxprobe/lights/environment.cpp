#include "luxprobe/lights/environment.h"

#include <algorithm>
#include <utility>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/sky_blurs.h"
#include "luxprobe/lights/sky_sources.h"
#include "luxprobe/lights/sphere_map.h"

namespace lux {
namespace {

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

}  // namespace

PreparedEnvironment prepare_environment(const LightImage& image) {
  // At 1024 rows a texel is 0.18 degrees, and the lobe of the least roughness 0.3 degrees wide at half its height.
  SkyTexture sharp = sharp_map(image);
  gpu::LuxSky sky{};
  for (const gpu::LuxSkySource& source : take_out_sources(sharp)) sky.sources[sky.source_count++] = source;

  const SkyBlurs blurs = blurs_of(sharp);
  sky.atlas.finest = static_cast<int>(blurs.levels.size()) - 1;
  const auto place_of = [&](int level) { return glm::ivec4(gpu::lux_sky_level_place(level, sky.atlas.finest)); };
  const glm::ivec4 last = place_of(sky.atlas.finest);
  const glm::ivec4 last_odd = place_of(sky.atlas.finest - 1);
  const glm::ivec4 sharp_place(1, last.y + last.w + 2, sharp.width, sharp.height);
  SkyTexture atlas{std::max(last_odd.x + last_odd.z + 1, sharp.width + 2), sharp_place.y + sharp.height + 1};
  sky.atlas.sharp = sharp_place;
  sky.atlas.texel = 1.0F / glm::vec2(atlas.width, atlas.height);
  paste(sharp, sharp_place, Pole::clamped, atlas);
  paste(blurs.diffuse, gpu::LUX_SKY_DIFFUSE_PLACE, Pole::crossed, atlas);
  int level = 0;
  for (const SkyTexture& map : blurs.levels) paste(map, place_of(level++), Pole::crossed, atlas);
  return {sky, std::move(atlas)};
}

Rgb environment_nits(const Light& light, const Vec3& direction) {
  if (!light.image) return light.intensity * light.color;
  const auto [forward, right] = axes_of(light);
  const Vec3 in_sky(dot(direction, forward), dot(direction, right), dot(direction, cross(right, forward)));
  return light.intensity * light.color * Rgb(bilinear_sample(*light.image, equirectangular_place(in_sky)));
}

}  // namespace lux
