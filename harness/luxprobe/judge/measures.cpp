#include "luxprobe/judge/measures.h"

#include <algorithm>
#include <cmath>

namespace lux {
namespace {

// Unlike std::max, a NaN wins from either side.
bool exceeds(double value, double most) { return value > most || (std::isnan(value) && !std::isnan(most)); }

double sum(const Rgb& color) { return color.r + color.g + color.b; }

// Where nothing is expected, only nothing is right.
double share(double part, double whole) { return part == 0 ? 0 : part / whole; }

Rgb shares(const Rgb& parts, const Rgb& wholes) {
  return {share(parts.r, wholes.r), share(parts.g, wholes.g), share(parts.b, wholes.b)};
}

Rgb absolute_error(const Truth& truth, std::size_t pixel, const Rgb& value) {
  return glm::abs(value - truth.value[pixel]) + truth.error[pixel];
}

template <typename ErrorAt>
FrameError largest_over(const Pixels& pixels, ErrorAt error_at) {
  if (pixels.empty()) return {.value = std::nan("")};
  FrameError worst{.pixel = pixels.front()};
  for (const std::size_t pixel : pixels) {
    const double error = largest_channel(error_at(pixel));
    if (exceeds(error, worst.value)) worst = {error, pixel};
  }
  return worst;
}

Pixels pixels_where(const Values& values, bool (*holds)(const Rgb&)) {
  Pixels pixels;
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
    if (holds(values[pixel])) pixels.push_back(pixel);
  }
  return pixels;
}

}  // namespace

bool is_finite(const Rgb& color) { return std::isfinite(sum(color)); }

double largest_channel(const Rgb& color) {
  const double most = exceeds(color.g, color.r) ? color.g : color.r;
  return exceeds(color.b, most) ? color.b : most;
}

double peak(const Values& values) {
  double most = 0;
  for (const Rgb& value : values) {
    if (exceeds(largest_channel(value), most)) most = largest_channel(value);
  }
  return most;
}

double difference(const Values& values, const Values& expected) {
  if (values.size() != expected.size()) return std::nan("");
  Values gaps(values.size());
  std::ranges::transform(values, expected, gaps.begin(), [](const Rgb& a, const Rgb& b) { return glm::abs(a - b); });
  return share(peak(gaps), peak(expected));
}

Rgb relative_error(const Truth& truth, std::size_t pixel, const Rgb& value) {
  return shares(absolute_error(truth, pixel, value), truth.scale[pixel]);
}

FrameError worst_error(const Truth& truth, const Values& values) {
  return largest_over(truth.judged, [&](std::size_t pixel) { return relative_error(truth, pixel, values[pixel]); });
}

FrameError summed_error(const Truth& truth, const Values& values) {
  const auto error_at = [&](std::size_t pixel) { return absolute_error(truth, pixel, values[pixel]); };
  FrameError worst = largest_over(truth.judged, error_at);
  if (truth.judged.empty()) return worst;
  Rgb errors(0);
  Rgb light(0);
  for (const std::size_t pixel : truth.judged) {
    errors += error_at(pixel);
    light += truth.value[pixel];
  }
  // Channel by channel, so that a dim one cannot hide behind a bright one.
  worst.value = largest_channel(shares(errors, light));
  return worst;
}

Pixels pixels_not_finite(const Values& values) {
  return pixels_where(values, [](const Rgb& value) { return !is_finite(value); });
}

Pixels pixels_negative(const Values& values) {
  return pixels_where(values, [](const Rgb& value) { return value.r < 0 || value.g < 0 || value.b < 0; });
}

}  // namespace lux
