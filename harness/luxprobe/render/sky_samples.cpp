#include "luxprobe/render/sky_samples.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/parallel.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/lights/environment.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/reference/outline.h"
#include "luxprobe/render/color_at.h"

namespace lux {
namespace {

// An engine may turn the map into a cube, which moves light by a texel, and filter it between two levels, the coarser
// of which reaches this far.
constexpr double filter_pixels = 3;
constexpr int most_steps = 32;  // To each side. It skips no texel until a pixel spans five.

// Lets the sample stand for any value that the map has within a filter's reach.
void allow_for_filtering(EngineSample& sample, const Light& sky, const Camera& camera) {
  if (!sky.image) return;
  const auto row = static_cast<std::size_t>(camera.width);
  const Vec2 pixel = Vec2(sample.pixel % row, sample.pixel / row) + 0.5;
  const Vec3 ahead = normalize(camera_ray(camera, pixel).direction);
  const auto radians_to = [&](const Vec2& step) {
    return distance(ahead, normalize(camera_ray(camera, pixel + step).direction));
  };
  const double texel_radians = pi / sky.image->height;
  const double reach = texel_radians + filter_pixels * std::max(radians_to({1, 0}), radians_to({0, 1}));
  const int steps = std::min(static_cast<int>(std::ceil(2 * reach / texel_radians)), most_steps);
  const Vec3 across = reference::perpendicular(ahead);
  const Vec3 up = cross(ahead, across);
  const Rgb middle = environment_nits(sky, ahead);
  Rgb least = middle;
  Rgb most = middle;
  for (int y = -steps; y <= steps; ++y) {
    for (int x = -steps; x <= steps; ++x) {
      const Rgb nits = environment_nits(sky, normalize(ahead + reach / steps * (1.0 * x * across + 1.0 * y * up)));
      least = min(least, nits);
      most = max(most, nits);
    }
  }
  sample.least -= most - middle;
  sample.most += middle - least;
}

}  // namespace

std::vector<EngineSample> sample_sky(const Scene& scene, const EnginePicture& picture, int side) {
  std::vector<Light> skies = scene.lights;
  std::erase_if(skies, [](const Light& light) { return light.type != LightType::environment; });
  if (skies.empty()) return {};
  const Allowance& allowance = picture.engine.allowance.value();
  const auto how_far = [&](std::size_t pixel) {
    const Rgb map = color_at(picture.core, pixel);
    return largest_channel(abs(clamp(map, allowance.least[pixel], allowance.most[pixel]) - map));
  };

  const glm::ivec2 size(picture.survey.width, picture.survey.height);
  const glm::ivec2 cells = (size + side - 1) / side;
  std::vector<std::optional<std::size_t>> furthest(pixel_index(0, cells.y, cells.x));
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const std::size_t pixel = pixel_index(x, y, size.x);
      if (picture.survey.kinds[pixel] != PixelKind::background) continue;
      std::optional<std::size_t>& so_far = furthest[pixel_index(x / side, y / side, cells.x)];
      if (!so_far || how_far(pixel) > how_far(*so_far)) so_far = pixel;
    }
  }

  std::vector<EngineSample> samples;
  for (std::size_t cell = 0; cell < furthest.size(); ++cell) {
    if (const std::optional<std::size_t> pixel = furthest[cell]) {
      samples.push_back({*pixel,
                         cell,
                         {.value = color_at(picture.core, *pixel)},
                         picture.engine.value[*pixel],
                         allowance.least[*pixel],
                         allowance.most[*pixel]});
    }
  }
  parallel_for(samples.size(), [&](std::size_t i) {
    for (const Light& sky : skies) allow_for_filtering(samples[i], sky, scene.camera);
  });
  return samples;
}

}  // namespace lux
