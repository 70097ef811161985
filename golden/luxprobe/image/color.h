// The sRGB curve, and the colours in which pictures show errors.
#pragma once

#include <array>
#include <cstdint>

namespace lux {

// IEC 61966-2-1. Neither clamps: the linear toe continues below 0, and the power law above 1.
double srgb_encode(double linear);
double srgb_decode(double encoded);

// The nearest 8-bit sRGB code of `linear`, clamped; 0 for NaN.
std::uint8_t srgb_byte(float linear);

// 8-bit sRGB.
using Rgb8 = std::array<std::uint8_t, 3>;

// Indigo at 0, through crimson and orange, to pale yellow at 1, in equal steps of lightness. `t` is clamped, and NaN
// gives not_finite_color.
Rgb8 heat_color(double t);

// Marks NaN and infinity. Cyan is far from every heat colour, also for a colour-blind reader.
inline constexpr Rgb8 not_finite_color{0, 255, 255};

}  // namespace lux
