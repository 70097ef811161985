// The colour difference of Kotsarenko and Ramos, "Measuring perceived color difference using YIQ NTSC transmission
// color space in mobile applications" (2010), with the backdrop and threshold of pixelmatch 7, so that counts agree.
#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "luxprobe/compare/pairing.h"
#include "luxprobe/image/vectorized.h"

namespace lux::diff {

// Differences of red, green and blue, in steps of 1/255.
template <typename Number>
LUX_INLINE Number yiq_brightness(Number r, Number g, Number b) {
  return r * Number(0.29889531) + g * Number(0.58662247) + b * Number(0.11448223);
}

// In floats whoever calls it, so that the verdict on two colours does not depend on how they are stored.
LUX_INLINE float yiq_distance(float r, float g, float b) {
  const float y = yiq_brightness(r, g, b);
  const float i = r * 0.59597799F - g * 0.27417610F - b * 0.32180189F;
  const float q = r * 0.21147017F - g * 0.52261711F + b * 0.31114694F;
  return 0.5053F * y * y + 0.299F * i * i + 0.1957F * q * q;
}

inline float yiq_limit(double threshold) { return static_cast<float>(35215 * threshold * threshold); }

// a - b, as seen over a backdrop that changes from pixel to pixel, so that no one colour hides transparency.
inline std::array<double, 3> seen_difference(const Rgba& a, const Rgba& b, std::int64_t pixel_index) {
  if (a[3] == 255 && b[3] == 255) return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  const auto channel = [&](std::size_t i, double period) {
    const auto phase = static_cast<std::int64_t>(static_cast<double>(4 * pixel_index) / period);
    const double backdrop = phase % 2 == 0 ? 48 : 207;
    return (a[i] * a[3] - b[i] * b[3] - backdrop * (a[3] - b[3])) / 255;
  };
  return {channel(0, 1), channel(1, std::numbers::phi), channel(2, std::numbers::phi + 1)};
}

}  // namespace lux::diff
