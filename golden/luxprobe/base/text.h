#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace lux {

// For ASCII, such as the names of devices.
inline bool contains_ignoring_case(std::string_view text, std::string_view part) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

// What toml++ or nlohmann-json says of a text, with the cause added where that is most likely `x = 0,5`.
inline std::string with_decimal_comma_named(std::string_view parser_message) {
  const bool likely =
      parser_message.ends_with("saw ','") || parser_message.ends_with("number literal; expected string literal");
  return std::string(parser_message) + (likely ? "; a decimal takes a point, not a comma" : "");
}

}  // namespace lux
