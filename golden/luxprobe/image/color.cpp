#include "luxprobe/image/color.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lux {
namespace {

// Ottosson, "A perceptual color space for image processing" (2020).
Rgb8 from_oklab(double lightness, double a, double b) {
  const auto cube = [](double value) { return value * value * value; };
  const double l = cube(lightness + 0.3963377774 * a + 0.2158037573 * b);
  const double m = cube(lightness - 0.1055613458 * a - 0.0638541728 * b);
  const double s = cube(lightness - 0.0894841775 * a - 1.2914855480 * b);
  return {srgb_byte(static_cast<float>(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s)),
          srgb_byte(static_cast<float>(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s)),
          srgb_byte(static_cast<float>(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s))};
}

// A helix in Oklab, whose chroma swells in the middle, where sRGB has room for it.
Rgb8 helix_color(double t) {
  const double hue = (280 + 185 * t) * std::numbers::pi / 180;
  const double chroma = 0.08 + 0.11 * std::sin(std::numbers::pi * t);
  return from_oklab(0.18 + 0.79 * t, chroma * std::cos(hue), chroma * std::sin(hue));
}

}  // namespace

double srgb_encode(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

double srgb_decode(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

std::uint8_t srgb_byte(float linear) {
  // The least light that rounds to each code. Eight comparisons find the code sooner than one pow().
  static const auto thresholds = [] {
    std::array<float, 256> result{};
    for (std::size_t code = 1; code < result.size(); ++code) {
      result[code] = static_cast<float>(srgb_decode((static_cast<double>(code) - 0.5) / 255));
    }
    return result;
  }();
  std::size_t code = 0;
  for (std::size_t step = 128; step > 0; step /= 2) code += linear >= thresholds[code + step] ? step : 0;
  return static_cast<std::uint8_t>(code);
}

Rgb8 heat_color(double t) {
  if (std::isnan(t)) return not_finite_color;
  static const auto ramp = [] {
    std::array<Rgb8, 256> colors{};
    for (std::size_t step = 0; step < colors.size(); ++step)
      colors[step] = helix_color(static_cast<double>(step) / 255);
    return colors;
  }();
  return ramp[static_cast<std::size_t>(std::lround(255 * std::clamp(t, 0.0, 1.0)))];
}

}  // namespace lux
