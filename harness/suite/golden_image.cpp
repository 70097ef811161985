#include "luxprobe/suite/golden_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/compare/comparison.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

constexpr int significant_bits = 8;
constexpr double rounding = 1.0 / (1 << significant_bits);  // At most, relative to the stored value.
constexpr double driver_allowance = 1e-3;
// Where light fades to nothing, errors stop shrinking with it. Relative to white.
constexpr double darkness = 1.0 / (1 << 13);

// The lower of the picture's white and the brightest value, so that a badly exposed frame is not all darkness.
double white_of(const RgbImage& image, double exposure) {
  double brightest = 0;
  for (const float value : image.values) brightest = std::max<double>(brightest, std::abs(value));
  return exposure > 0 ? std::min(brightest, 1 / exposure) : brightest;
}

// 1 on both sides of every step of more than a twentieth.
std::vector<std::uint8_t> edges_of(const RgbImage& image, double dark) {
  const auto width = static_cast<std::size_t>(image.width);
  std::vector<std::uint8_t> edges(image.values.size() / 3);
  const auto mark_step = [&](std::size_t first, std::size_t second) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double a = image.values[3 * first + channel];
      const double b = image.values[3 * second + channel];
      if (std::abs(a - b) > dark + std::max(a, b) / 20) edges[first] = edges[second] = 1;
    }
  };
  for (std::size_t pixel = 0; pixel < edges.size(); ++pixel) {
    if (pixel % width > 0) mark_step(pixel - 1, pixel);
    if (pixel >= width) mark_step(pixel - width, pixel);
  }
  return edges;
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
  ImageTolerances tolerances{.absolute = darkness * white_of(golden, frame.exposure),
                             .relative = rounding + driver_allowance};
  CheckResult check{
      .name = "golden " + frame.name,
      .unit = "differing pixels",
      .basis = fmt::format("a pixel differs past {:.2f}% for the golden's rounding and {:.1f}% for the driver",
                           100 * rounding, 100 * driver_allowance)};
  ImageComparison comparison = compare_images(golden, rendered, tolerances);
  check.measured = static_cast<double>(comparison.differing_pixels);

  // Vulkan promises vertices only to a 16th of a pixel, so an edge may move by a 32nd, and cover that share of the
  // pixels along it differently. The probe's own checks still hold those pixels to the reference.
  if (frame.rasterised && !comparison.same() && comparison.mismatches.empty()) {
    tolerances.mask = edges_of(golden, *tolerances.absolute);
    const auto on_edges = static_cast<int>(std::ranges::count(tolerances.mask, 1));
    const int allowed = std::min((on_edges + 31) / 32, (golden.width + golden.height) / 8);
    if (check.measured <= allowed && on_edges < std::ssize(tolerances.mask)) {
      comparison = compare_images(golden, rendered, tolerances);
      if (comparison.same()) {
        check.limit = allowed;
        check.basis += "; only pixels on edges may, as rasterisers place those differently";
      }
    }
  }

  check.status = comparison.same() ? Status::pass : Status::fail;
  if (comparison.same()) return check;
  check.message = summarize(comparison);
  if (!comparison.likely_cause.empty()) check.message += "\nlikely cause: " + comparison.likely_cause;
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
