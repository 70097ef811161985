#include <algorithm>
#include <cmath>

#include "luxprobe/frame/dump.h"
#include "luxprobe/probe/probe.h"

namespace lux {

Expectation Probe::expect_peak(std::string_view name, const Frame& frame, const Values& values, std::string_view unit) {
  CheckResult check{.name = full_name(name), .measured = peak(values), .unit = std::string(unit)};
  const auto worst = std::ranges::find_if(values, [&](const Rgb& value) {
    return std::isnan(check.measured) ? std::isnan(peak({value})) : peak({value}) == check.measured;
  });
  if (worst != values.end()) note_worst_pixel(check, frame, static_cast<std::size_t>(worst - values.begin()));
  return {*this, std::move(check)};
}

}  // namespace lux
