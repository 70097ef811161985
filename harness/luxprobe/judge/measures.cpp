#include "luxprobe/judge/measures.h"

#include <algorithm>
#include <cmath>

namespace lux {
namespace {

// Unlike std::max, a NaN wins from either side.
bool exceeds(double value, double most) { return value > most || (std::isnan(value) && !std::isnan(most)); }

double largest(const Rgb& color) {
  const double most = exceeds(color.g, color.r) ? color.g : color.r;
  return exceeds(color.b, most) ? color.b : most;
}

double sum(const Rgb& color) { return color.r + color.g + color.b; }

// Where nothing is expected, only nothing is right.
double share(double part, double whole) { return part == 0 ? 0 : part / whole; }

Rgb shares(const Rgb& parts, const Rgb& wholes) {
  return {share(parts.r, wholes.r), share(parts.g, wholes.g), share(parts.b, wholes.b)};
}

Rgb absolute_error(const Frame& frame, std::size_t pixel) {
  return glm::abs(frame.rendered[pixel] - frame.reference[pixel]) + frame.reference_error[pixel];
}

template <typename ErrorAt>
FrameError largest_over(const std::vector<std::size_t>& pixels, ErrorAt error_at) {
  if (pixels.empty()) return {.value = std::nan("")};
  FrameError worst{.pixel = pixels.front()};
  for (const std::size_t pixel : pixels) {
    const double error = largest(error_at(pixel));
    if (exceeds(error, worst.value)) worst = {error, pixel};
  }
  return worst;
}

std::vector<std::size_t> pixels_where(const Values& values, bool (*holds)(const Rgb&)) {
  std::vector<std::size_t> pixels;
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
    if (holds(values[pixel])) pixels.push_back(pixel);
  }
  return pixels;
}

}  // namespace

double peak(const Values& values) {
  double most = 0;
  for (const Rgb& value : values) {
    if (exceeds(largest(value), most)) most = largest(value);
  }
  return most;
}

double difference(const Values& values, const Values& expected) {
  if (values.size() != expected.size()) return std::nan("");
  Values gaps(values.size());
  std::ranges::transform(values, expected, gaps.begin(), [](const Rgb& a, const Rgb& b) { return glm::abs(a - b); });
  return share(peak(gaps), peak(expected));
}

Rgb relative_error(const Frame& frame, std::size_t pixel) {
  return shares(absolute_error(frame, pixel), frame.scale[pixel]);
}

FrameError worst_error(const Frame& frame) {
  return largest_over(frame.judged(), [&](std::size_t pixel) { return relative_error(frame, pixel); });
}

double worst_error_if_black(const Frame& frame) {
  const auto error_at = [&](std::size_t pixel) { return shares(frame.reference[pixel], frame.scale[pixel]); };
  return largest_over(frame.judged(), error_at).value;
}

FrameError summed_error(const Frame& frame) {
  const std::vector<std::size_t> pixels = frame.judged();
  FrameError worst = largest_over(pixels, [&](std::size_t pixel) { return absolute_error(frame, pixel); });
  if (pixels.empty()) return worst;
  Rgb errors(0);
  Rgb truth(0);
  for (const std::size_t pixel : pixels) {
    errors += absolute_error(frame, pixel);
    truth += frame.reference[pixel];
  }
  // Channel by channel, so that a dim one cannot hide behind a bright one.
  worst.value = largest(shares(errors, truth));
  return worst;
}

std::vector<std::size_t> pixels_not_finite(const Values& values) {
  return pixels_where(values, [](const Rgb& value) { return !std::isfinite(sum(value)); });
}

std::vector<std::size_t> pixels_negative(const Values& values) {
  return pixels_where(values, [](const Rgb& value) { return value.r < 0 || value.g < 0 || value.b < 0; });
}

}  // namespace lux
