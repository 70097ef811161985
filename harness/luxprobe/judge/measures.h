// Numbers taken from values. Each is NaN if a value that it reads is, so that no check can pass on one.
#pragma once

#include "luxprobe/judge/truth.h"

namespace lux {

bool is_finite(const Rgb& color);

// The largest channel of a colour, and of any pixel.
double largest_channel(const Rgb& color);
double peak(const Values& values);

// The largest difference in any channel of any pixel, as a share of `expected`'s peak. Infinite if that is black and
// `values` is not.
double difference(const Values& values, const Values& expected);

// A value's distance from the truth at a judged pixel, in each channel, as a share of its scale. The reference's own
// error estimate is added, so that doubt about the truth counts against a pass.
Rgb relative_error(const Truth& truth, std::size_t pixel, const Rgb& value);

struct FrameError {
  double value = 0;
  std::size_t pixel = 0;  // Where it is largest.
};

// The largest relative error of the judged pixels.
FrameError worst_error(const Truth& truth, const Values& values);

// The sum of their absolute errors over the sum of the truth: the measure for a fitted or sampled result.
FrameError summed_error(const Truth& truth, const Values& values);

// The pixels that hold a NaN or an infinity, and those that hold a negative value.
Pixels pixels_not_finite(const Values& values);
Pixels pixels_negative(const Values& values);

}  // namespace lux
