// How far each value of a frame may be from its golden.
#pragma once

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/results/results.h"

namespace lux {

// Drivers differ in the last digits of every pixel, so those are not worth storing. Frames are compared unrounded, so
// that a value near a rounding step cannot fail by landing on its other side.
inline constexpr int golden_bits = 9;

// Three times what the probes allow a driver's arithmetic against the reference: both drivers may be that far off, and
// in opposite directions, and a user's shader is less careful than the core.
inline constexpr double driver_allowance = 3e-3;

// The reference's values and scales, as the probe wrote them. Both are empty if it wrote none.
struct FrameTruth {
  RgbImage values;
  RgbImage scales;
};
FrameTruth read_truth(const FrameResult& frame, const Path& out_dir);

// Each has an entry for each value of the golden.

// A share of the value itself. A frame that is within this needs no truth to be read.
std::vector<float> least_allowances(const RgbImage& golden);

// More where the light fades to nothing, by as much as the truth's scale says. Infinite where that is.
std::vector<float> allowances(const RgbImage& golden, const FrameResult& frame, const FrameTruth& truth);

// Release 0.1.0 kept 8 bits, and nothing below a share of the frame's white, so its goldens can hold no more than that.
std::vector<float> allowances_of_release(const RgbImage& golden, const FrameResult& frame);

}  // namespace lux
