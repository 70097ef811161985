#pragma once

#include <cstddef>

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/model/vectors.h"

namespace lux {

inline Rgb color_at(const RgbImage& image, std::size_t pixel) {
  return {image.values[3 * pixel], image.values[3 * pixel + 1], image.values[3 * pixel + 2]};
}

}  // namespace lux
