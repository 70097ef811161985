// Functions of floats without branches or calls, so that loops over them vectorise. Each is good to a few parts in
// 10^7.
#pragma once

#include <bit>
#include <numbers>

#include "luxprobe/image/vectorized.h"

namespace lux::diff {

// NaN becomes `low`.
LUX_INLINE float clamped(float value, float low, float high) {
  const float raised = value > low ? value : low;
  return raised < high ? raised : high;
}

// For normal x > 0. With x = m 2^e and m near 1, ln m = 2 atanh((m - 1) / (m + 1)), whose series falls quickly.
LUX_INLINE float fast_log2(float x) {
  const int bits = std::bit_cast<int>(x);
  const int exponent = (bits - std::bit_cast<int>(std::numbers::sqrt2_v<float> / 2)) >> 23;
  const auto m = std::bit_cast<float>(bits - exponent * (1 << 23));
  const float s = (m - 1) / (m + 1);
  const float series = 1 + s * s * (1.0F / 3 + s * s * (1.0F / 5 + s * s * (1.0F / 7)));
  return static_cast<float>(exponent) + 2 * std::numbers::log2e_v<float> * s * series;
}

// For x from -126 to 127: Taylor's series about the nearest whole number.
LUX_INLINE float fast_exp2(float x) {
  const int biased = static_cast<int>(x + 127.5F);
  const float t = (x - static_cast<float>(biased - 127)) * std::numbers::ln2_v<float>;
  const float tail = 1.0F / 6 + t * (1.0F / 24 + t * (1.0F / 120 + t * (1.0F / 720)));
  return (1 + t * (1 + t * (0.5F + t * tail))) * std::bit_cast<float>(biased << 23);
}

// For x >= 0 and a power from 0 to 1. Anything too small to be normal gives 0.
LUX_INLINE float fast_pow(float x, float power) {
  constexpr float tiny = 1e-37F;
  const float result = fast_exp2(power * fast_log2(x > tiny ? x : tiny));
  return x > tiny ? result : 0;
}

// As srgb_encode: the toe continues below 0, and the power law above 1.
LUX_INLINE float fast_srgb_encode(float light) {
  const float curved = 1.055F * fast_pow(light, 1 / 2.4F) - 0.055F;
  return light <= 0.0031308F ? 12.92F * light : curved;
}

// For normal x > 0. A third of the bits is a first guess at x^(-1/3), which Newton's method refines without dividing.
LUX_INLINE float fast_cbrt(float x) {
  constexpr float one = 127 << 23;
  auto y =
      std::bit_cast<float>(static_cast<int>(one * 1.3328F - static_cast<float>(std::bit_cast<int>(x)) * (1.0F / 3)));
  for (int step = 0; step < 3; ++step) y *= 4.0F / 3 - x * (1.0F / 3) * y * y * y;
  return x * y * y;
}

}  // namespace lux::diff
