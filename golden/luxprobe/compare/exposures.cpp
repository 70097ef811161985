#include "luxprobe/compare/exposures.h"

#include <algorithm>
#include <cmath>

namespace lux::diff {
namespace {

// Of the pixels that have light: not black, negative, infinite or NaN.
std::vector<float> lit_luminances(const Side& side, const Rows& rows) {
  const auto width = static_cast<std::size_t>(side.layout().width());
  const ReadColors read_colors = side.color_reader(true);
  std::vector<float> planes(3 * width);
  std::vector<float> lit;
  lit.reserve(side.layout().pixels());
  for (int y = 0; y < side.layout().height(); ++y) {
    read_colors(rows[y], 0, width, {planes.data(), &planes[width], &planes[2 * width]});
    for (std::size_t x = 0; x < width; ++x) {
      const auto light = [&](std::size_t channel) { return std::max(planes[channel * width + x], 0.0F); };
      const float luminance = luminance_of(light(0), light(1), light(2));
      if (luminance > 0 && std::isfinite(luminance)) lit.push_back(luminance);
    }
  }
  return lit;
}

// The light that the curve maps to 0.85.
double nearly_white(const ToneCurve& curve) {
  constexpr double shown = 0.85;
  const double a = curve.a - shown * curve.c;
  const double b = curve.b - shown * curve.d;
  const double c = -shown * curve.e;
  return a == 0 ? -c / b : (-b + std::sqrt(b * b - 4 * a * c)) / (2 * a);
}

}  // namespace

ToneCurve tone_curve(ToneMap tone_map) {
  if (tone_map == ToneMap::aces) return {0.36F * 2.51F, 0.6F * 0.03F, 0.36F * 2.43F, 0.6F * 0.59F, 0.14F};
  if (tone_map == ToneMap::hable) return {0.231683F, 0.013791F, 0.18F, 0.3F, 0.018F};
  return {0, 1, 0, 1, 1};
}

std::vector<float> exposures(const WholePair& images, ToneMap tone_map) {
  // The paper leaves a black median open, and no exposure follows from one. We take the median of the lit pixels then,
  // and the test image's if the reference has none.
  std::vector<float> lit = lit_luminances(images.pair.reference, images.rows.reference);
  if (lit.empty()) lit = lit_luminances(images.pair.test, images.rows.test);
  if (lit.empty()) return {1};
  const std::size_t pixels = images.pair.reference.layout().pixels();
  const std::size_t dark = pixels - lit.size();
  const auto median =
      lit.begin() + static_cast<std::ptrdiff_t>(dark <= pixels / 2 ? pixels / 2 - dark : lit.size() / 2);
  std::ranges::nth_element(lit, median);

  const double white = nearly_white(tone_curve(tone_map));
  const auto stops = [&](float luminance) { return std::clamp(std::log2(white / luminance), -126.0, 126.0); };
  const double first = stops(*std::max_element(median, lit.end()));
  const double last = stops(*median);
  const int count = std::max(2, static_cast<int>(std::ceil(last - first)));
  std::vector<float> factors;
  for (int i = 0; i < count; ++i)
    factors.push_back(static_cast<float>(std::exp2(std::lerp(first, last, i / (count - 1.0)))));
  return factors;
}

}  // namespace lux::diff
