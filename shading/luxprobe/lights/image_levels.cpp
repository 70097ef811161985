#include "luxprobe/lights/image_levels.h"

#include <algorithm>
#include <cmath>

namespace lux {
namespace {

// Halves the width, and transposes. The filter is a tent, 1 3 3 1 for an even size: under a box, a small bright spot
// would blur differently according to where it falls.
ImageLevel halved_across(const ImageLevel& level) {
  const int width = std::max(level.size.x / 2, 1);
  const float ratio = static_cast<float>(level.size.x) / static_cast<float>(width);
  ImageLevel half{{level.size.y, width}};
  for (int x = 0; x < width; ++x) {
    const float centre = (static_cast<float>(x) + 0.5F) * ratio - 0.5F;
    for (int y = 0; y < level.size.y; ++y) {
      glm::vec4 sum(0);
      float shown = 0;
      for (auto from = static_cast<int>(std::ceil(centre - ratio)); static_cast<float>(from) < centre + ratio; ++from) {
        const auto index = static_cast<std::size_t>(y * level.size.x + std::clamp(from, 0, level.size.x - 1));
        const float weight = level.shown[index] * (1 - std::abs(static_cast<float>(from) - centre) / ratio);
        sum += weight * level.texels[index];
        shown += weight;
      }
      half.texels.push_back(sum / shown);
      half.shown.push_back(shown / ratio);
    }
  }
  return half;
}

}  // namespace

std::vector<ImageLevel> levels_of(const LightImage& image, const LightImage& without_sparks, Aperture aperture) {
  std::vector<ImageLevel> levels{{{image.width, image.height}}};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Vec2 place = (Vec2(x, y) + 0.5) / Vec2(image.width, image.height) * 2.0 - 1.0;
      levels.front().texels.emplace_back(image.at(x, y), dot(image.at(x, y) - without_sparks.at(x, y), glm::vec3(1)));
      // Not 0, so that a texel that lies wholly outside still has a colour.
      levels.front().shown.push_back(aperture == Aperture::square || length(place) <= 1 ? 1 : 1e-6F);
    }
  }
  while (levels.back().size != glm::ivec2(1)) levels.push_back(halved_across(halved_across(levels.back())));
  return levels;
}

}  // namespace lux
