#include "luxprobe/suite/golden_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "luxprobe/compare/comparison.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

constexpr int significant_bits = 8;
constexpr double rounding = 1.0 / (1 << significant_bits);  // At most, relative to the stored value.
constexpr double driver_allowance = 1e-3;
constexpr float drift = 1.0F / 16;  // In pixels: Vulkan promises 4 bits of sub-pixel precision.
// Where light fades to nothing, errors stop shrinking with it. Relative to white.
constexpr double darkness = 1.0 / (1 << 13);

// The lower of the picture's white and the brightest value, so that a badly exposed frame is not all darkness.
double white_of(const RgbImage& image, double exposure) {
  double brightest = 0;
  for (const float value : image.values) brightest = std::max<double>(brightest, std::abs(value));
  return exposure > 0 ? std::min(brightest, 1 / exposure) : brightest;
}

// For each value, the largest step to the same channel of a pixel beside, above or below.
std::vector<float> steps_of(const RgbImage& image) {
  const std::size_t row = 3 * static_cast<std::size_t>(image.width);
  std::vector<float> steps(image.values.size());
  const auto note = [&](std::size_t a, std::size_t b) {
    const float step = std::abs(image.values[a] - image.values[b]);
    steps[a] = std::max(steps[a], step);
    steps[b] = std::max(steps[b], step);
  };
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i % row >= 3) note(i - 3, i);
    if (i >= row) note(i - row, i);
  }
  return steps;
}

struct Verdict {
  ImageComparison comparison;
  int pixels_allowed = 0;  // Above 0 only if the differing pixels are few enough, and all on edges.
};

// Where a rasteriser puts a vertex is known only to `drift`. So each value may move by that share of the step to its
// neighbour, and about that share of the pixels along an edge may fall on its other side. The probe's own checks still
// hold all those pixels to the reference, which shades the surfaces that were really drawn.
Verdict compare_allowing_drift(RgbImage golden, const RgbImage& rendered, ImageTolerances tolerances) {
  const std::vector<float> steps = steps_of(golden);
  std::vector<std::uint8_t> on_edge(steps.size() / 3, 0);
  std::vector<std::uint8_t> may_cross(on_edge.size(), 1);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const float change = rendered.values[i] - golden.values[i];
    if (steps[i] > *tolerances.absolute + std::abs(golden.values[i]) / 10) on_edge[i / 3] = 1;
    // An edge between surfaces of nearly one colour goes unmarked, but crossing it changes a pixel by about its step.
    if (std::abs(change) > 2 * steps[i] + *tolerances.absolute + rounding * golden.values[i]) may_cross[i / 3] = 0;
    golden.values[i] += std::clamp(change, -drift * steps[i], drift * steps[i]);
  }
  std::ranges::transform(may_cross, on_edge, may_cross.begin(), std::bit_or());

  // What lies across an edge is a surface of this scene. A firefly, which silhouettes are prone to, is not.
  const auto [darkest, brightest] = std::ranges::minmax(golden.values);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const float value = rendered.values[i];
    if (value > 2 * brightest || value < 2 * std::min(darkest, 0.0F) - *tolerances.absolute) may_cross[i / 3] = 0;
  }

  // An edge is marked on both its sides, and moves by half the drift at most. The cap is for frames that are all edges.
  const auto crossings = static_cast<int>(drift / 2 * static_cast<float>(std::ranges::count(on_edge, 1)));
  const int allowed = std::min(crossings + 2, (golden.width + golden.height) / 8);
  const ImageComparison everywhere = compare_images(golden, rendered, tolerances);
  if (everywhere.same() || std::cmp_greater(everywhere.differing_pixels, allowed)) return {everywhere};
  if (std::ranges::count(may_cross, 0) > 0) {
    tolerances.mask = may_cross;
    if (const ImageComparison elsewhere = compare_images(golden, rendered, tolerances); !elsewhere.same())
      return {elsewhere};
  }
  return {everywhere, allowed};
}

}  // namespace

void write_golden(const Path& file, RgbImage image, double exposure) {
  const double finest_step = std::exp2(std::floor(std::log2(darkness * white_of(image, exposure))));
  for (float& value : image.values) {
    if (value == 0) continue;
    const double step = std::max(std::ldexp(1.0, std::ilogb(value) + 1 - significant_bits), finest_step);
    value = static_cast<float>(std::round(value / step) * step);
  }
  write_exr(file, image, ExrCompression::pxr24);
}

CheckResult compare_with_golden(const RgbImage& golden, const RgbImage& rendered, const FrameResult& frame) {
  const ImageTolerances tolerances{.absolute = darkness * white_of(golden, frame.exposure),
                                   .relative = rounding + driver_allowance};
  const ImageComparison plain = compare_images(golden, rendered, tolerances);
  const bool may_drift = frame.rasterised && !plain.same() && plain.mismatches.empty();
  const auto [comparison, pixels_allowed] =
      may_drift ? compare_allowing_drift(golden, rendered, tolerances) : Verdict{plain};
  const bool matches = comparison.same() || pixels_allowed > 0;

  CheckResult check{
      .name = "golden " + frame.name,
      .status = matches ? Status::pass : Status::fail,
      .measured = static_cast<double>(comparison.differing_pixels),
      .limit = static_cast<double>(pixels_allowed),
      .unit = "differing pixels",
      .basis = fmt::format("a pixel differs past {:.2f}% for the golden's rounding and {:.1f}% for the driver{}",
                           100 * rounding, 100 * driver_allowance,
                           frame.rasterised ? ", after a drift of 1/16 pixel; a few on edges may" : "")};
  if (matches) return check;
  check.message = summarize(comparison);
  if (!plain.likely_cause.empty()) check.message += "\nlikely cause: " + plain.likely_cause;
  if (const auto& worst = comparison.worst_pixel) {
    const auto rgb = [&](const RgbImage& image) {
      const float* pixel = image.values.data() + 3 * (std::ptrdiff_t{worst->y} * image.width + worst->x);
      return std::array<double, 3>{pixel[0], pixel[1], pixel[2]};
    };
    check.worst_pixel = {frame.name, worst->x, worst->y, rgb(rendered), rgb(golden)};
  }
  return check;
}

}  // namespace lux
