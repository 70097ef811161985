// For this library's own sources only.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "luxprobe/lights/image_sums.h"

namespace lux {

struct ImageLevel {
  glm::ivec2 size;
  std::vector<glm::vec4> texels;  // Alpha is how much of r + g + b belongs to sparks.
  std::vector<float> shown;       // The share of each texel that lies within the aperture.
};

// The image itself, and then its mips. What lies outside the aperture is kept out of them.
std::vector<ImageLevel> levels_of(const LightImage& image, const LightImage& without_sparks, Aperture aperture);

}  // namespace lux
