// The middle one of some numbers.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace lux {

// Of an even count, the upper of the middle two. None of no numbers. There must be no NaN among them.
inline std::optional<double> median_if_any(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace lux
