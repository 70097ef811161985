// The diff image of two images whose sizes differ.
#pragma once

#include <string>

#include "luxprobe/compare/tolerances.h"
#include "luxprobe/image/read.h"

namespace lux::diff {

// Lays the first two parts of different sizes on each other at their top left corners. Where both have pixels it shows
// their errors, and it marks the rest. Empty if the images could not be lined up even at one size.
std::string draw_resized(ImageReader& reference, ImageReader& test, ImageTolerances tolerances);

}  // namespace lux::diff
