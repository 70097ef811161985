#pragma once

#include "luxprobe/image/rgb_image.h"

namespace lux {

// Whole stops that bring all but the brightest twentieth of the lit values under white: lamps must not dim the room.
double suitable_exposure(const RgbImage& image);

}  // namespace lux
