// Sums of the image that an emitter shows.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/model/light_image.h"

namespace lux {

// How much of its image an emitter shows: all, or the circle that touches its sides.
enum class Aperture { square, circle };
inline Aperture aperture_of(const Light& light) {
  return light.type == LightType::disk ? Aperture::circle : Aperture::square;
}

// The integrals of red, green, blue and 1 over the aperture within each cell of a grid, top row first. The image spans
// -1 to 1 each way.
std::vector<glm::dvec4> sums_by_cell(const LightImage& image, Aperture aperture, int cells_a_side);

// Over the emitter's face. White for a light with no image.
Rgb mean_of_image(const Light& light);

}  // namespace lux
