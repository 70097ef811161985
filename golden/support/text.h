#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace lux {

// For ASCII, such as the names of devices.
inline bool contains_ignoring_case(std::string_view text, std::string_view part) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

}  // namespace lux
