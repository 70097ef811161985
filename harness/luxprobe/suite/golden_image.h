// What a golden image stores of a frame, and when a frame matches one.
//
// Drivers differ in the last digits of every pixel, so those are not worth storing. Rounded to 8 significant bits, a
// frame compresses to a few bits a pixel. Frames are compared unrounded, so that a value near a rounding step cannot
// fail by landing on its other side.
#pragma once

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/results/results.h"

namespace lux {

void write_golden(const Path& file, RgbImage image, double exposure);

// The check "golden NAME", whose measurement is a count of pixels.
CheckResult compare_with_golden(const RgbImage& golden, const RgbImage& rendered, const FrameResult& frame);

}  // namespace lux
