// Numbers taken from frames. Each is NaN if a value that it reads is, so that no check can pass on one.
#pragma once

#include "luxprobe/judge/frame.h"

namespace lux {

// The largest channel of any pixel.
double peak(const Values& values);

// The largest difference in any channel of any pixel, as a share of `expected`'s peak. Infinite if that is black and
// `values` is not.
double difference(const Values& values, const Values& expected);

// A judged pixel's distance from the reference in each channel, as a share of its scale. The reference's own error
// estimate is added, so that doubt about the truth counts against a pass.
Rgb relative_error(const Frame& frame, std::size_t pixel);

struct FrameError {
  double value = 0;
  std::size_t pixel = 0;  // Where it is largest.
};

// The largest relative error.
FrameError worst_error(const Frame& frame);

// What that would be if the frame were black. It is under 1 where the scale is above the reference at every pixel.
double worst_error_if_black(const Frame& frame);

// The sum of the absolute errors over the sum of the reference: the measure for a fitted or sampled result.
FrameError summed_error(const Frame& frame);

// The pixels that hold a NaN or an infinity, and those that hold a negative value.
std::vector<std::size_t> pixels_not_finite(const Values& values);
std::vector<std::size_t> pixels_negative(const Values& values);

}  // namespace lux
