// A comparison in words.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/compare/comparison.h"

namespace lux {
namespace {

std::string count_of_pixels(const ImageComparison& comparison) {
  if (comparison.differing_pixels == 0) return fmt::format("none of {} pixels differs", comparison.pixels);
  return fmt::format("{} of {} pixels differ{} ({:.3g}%)", comparison.differing_pixels, comparison.pixels,
                     comparison.differing_pixels == 1 ? "s" : "",
                     100 * static_cast<double>(comparison.differing_pixels) / static_cast<double>(comparison.pixels));
}

std::string describe_gate(const ImageComparison& comparison, const ImageGate& gate) {
  if (gate.name == pixel_count_gate) {
    return count_of_pixels(comparison) + (gate.limit > 0 ? fmt::format(", limit {}", gate.limit) : "");
  }
  // Rounding must not make a failure look like the limit itself.
  std::string measured = fmt::format("{:.6g}", gate.measured);
  if (measured == fmt::format("{:.6g}", gate.limit)) measured = fmt::format("{}", gate.measured);
  return fmt::format("{} {}, {} {}", gate.name, measured, gate.is_floor ? "needs at least" : "limit", gate.limit);
}

std::string describe_pixel(const DifferingPixel& pixel) {
  constexpr std::size_t most_channels = 4;
  std::string names;
  std::string reference;
  std::string test;
  const auto number = [&](double value) {
    return std::isnan(value) ? "NaN" : fmt::format("{:.{}g}", value * pixel.full_scale, pixel.full_scale > 1 ? 6 : 9);
  };
  std::size_t shown = 0;
  for (std::size_t i = 0; i < pixel.channels.size() && shown < 2 * most_channels; ++i) {
    if (pixel.channels.size() > most_channels && pixel.reference[i] == pixel.test[i]) continue;
    const char* separator = shown++ > 0 ? ", " : "";
    names.append(separator).append(pixel.channels[i]);
    reference.append(separator).append(number(pixel.reference[i]));
    test.append(separator).append(number(pixel.test[i]));
  }
  return fmt::format("worst pixel {},{} ({}{}): reference {}; test {}", pixel.x, pixel.y, names,
                     pixel.full_scale > 1 ? fmt::format(" of {}", pixel.full_scale) : "", reference, test);
}

std::string describe_regions(const std::vector<PixelBox>& regions) {
  constexpr std::size_t most = 5;
  std::string text = regions.size() == 1 ? "1 region (x,y,w,h):" : fmt::format("{} regions (x,y,w,h):", regions.size());
  for (const PixelBox& box : std::span(regions).first(std::min(regions.size(), most))) {
    text += fmt::format(" {},{},{},{}", box.x, box.y, box.width, box.height);
  }
  return regions.size() > most ? text + " ..." : text;
}

}  // namespace

std::string summarize(const ImageComparison& comparison) {
  std::vector<std::string> reasons = comparison.mismatches;
  for (const ImageGate& gate : comparison.gates) {
    if (comparison.same() || !gate.holds()) reasons.push_back(describe_gate(comparison, gate));
  }
  std::string text;
  for (const std::string& reason : reasons) text.append(text.empty() ? "" : "; ").append(reason);
  return text;
}

std::vector<std::string> explain(const ImageComparison& comparison) {
  std::vector<std::string> lines;
  if (comparison.gates.empty()) return lines;
  if (comparison.in_linear_light)
    lines.emplace_back("compared in linear light: one image holds codes, the other floats");
  if (!comparison.likely_cause.empty()) lines.push_back("likely cause: " + comparison.likely_cause);
  if (comparison.gates.front().name != pixel_count_gate) lines.push_back(count_of_pixels(comparison));
  if (comparison.excused_pixels > 0) lines.push_back(fmt::format("pixels excused: {}", comparison.excused_pixels));
  if (comparison.worst_pixel) {
    const std::string part = comparison.part.empty() ? "" : comparison.part + ": ";
    lines.push_back(part + describe_pixel(*comparison.worst_pixel));
    lines.push_back(part + describe_regions(comparison.regions));
  }
  if (comparison.max_error > 0 && comparison.nan_pixels == 0) {
    lines.push_back(fmt::format("max error {:.6g}, RMSE {:.4g}, PSNR {:.2f} dB", comparison.max_error, comparison.rmse,
                                comparison.psnr()));
  }
  if (const auto& flip = comparison.flip) {
    lines.push_back(fmt::format("FLIP mean {:.6f}, weighted median {:.4f}, max {:.4f}", flip->mean,
                                flip->weighted_median, flip->max));
  }
  return lines;
}

}  // namespace lux
