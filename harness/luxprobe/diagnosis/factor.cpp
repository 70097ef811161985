#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/diagnosis/patterns.h"

namespace lux::diagnosis {
namespace {

struct KnownFactor {
  double value;
  std::string_view if_bright, if_dark;
};
constexpr KnownFactor known_factors[] = {{pi, "a missing 1/pi?", "1/pi applied twice?"},
                                         {pi * pi, "times pi where it should be over pi?", "1/pi applied three times?"},
                                         {2 * pi, "a missing 1/(2 pi)?", "a stray 1/(2 pi)?"},
                                         {4 * pi, "lumens taken as candela?", "candela taken as lumens?"},
                                         {683, "lumens taken as watts?", "watts taken as lumens?"},
                                         {1e4, "centimetres mixed with metres?", "centimetres mixed with metres?"}};

// Fewer ratios than this may agree by chance, so their factor counts only if it is a known one.
constexpr std::size_t fewest_ratios = 12;

}  // namespace

std::optional<Factor> common_factor(const Readings& readings) {
  std::vector<double> logs;  // Of the ratio, in each channel that is bright enough to have one.
  std::size_t strays = 0;
  for (const Reading& reading : readings) {
    for (int channel = 0; channel < 3; ++channel) {
      const double measured = reading.measured[channel];
      const double expected = reading.expected[channel];
      const bool bright = expected > 0.1 * reading.scale[channel];
      if (bright && measured > 0 && std::isfinite(measured)) {
        logs.push_back(std::log(measured / expected));
      } else if (bright || (expected == 0 && measured != 0 && reading.wrong())) {
        ++strays;
      }
    }
  }
  if (logs.empty()) return std::nullopt;
  const double median = median_of(logs);

  // The ratios must be much nearer to each other than to 1.
  const Reading& any = readings.front();
  const double spread = std::min(std::abs(median) / (any.approximate() ? 2 : 10), any.approximate() ? 0.05 : 0.01);
  const auto total = static_cast<double>(logs.size() + strays);
  for (const double each : logs) strays += std::abs(each - median) > spread ? 1 : 0;
  const double most_strays = (any.approximate() ? 0.45 : 0.02) * total;
  if (std::abs(median) < any.noise() / 10 || static_cast<double>(strays) > most_strays) return std::nullopt;

  const double factor = std::exp(std::abs(median));
  Factor found{fmt::format("{:.{}g} times too {}", factor, any.approximate() ? 3 : 5, median > 0 ? "bright" : "dark")};
  for (const KnownFactor& known : known_factors) {
    if (std::abs(factor / known.value - 1) < spread / 2) found.guess = median > 0 ? known.if_bright : known.if_dark;
  }
  if (found.guess.empty() && logs.size() < fewest_ratios) return std::nullopt;
  return found;
}

}  // namespace lux::diagnosis
