// The words and numbers in the headers of Netpbm and Radiance files.
#pragma once

#include <string_view>

#include "luxprobe/base/error.h"
#include "luxprobe/base/number_in.h"
#include "luxprobe/image/byte_reader.h"

namespace lux {

inline constexpr std::string_view header_space = " \t\n\v\f\r";

// Takes white space off the front, and comments, which run from # to the end of their line.
inline void skip_space(std::string_view& text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(header_space), text.size()));
    if (!text.starts_with('#')) return;
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  }
}

// Empty at the end of the text.
inline std::string_view take_word(std::string_view& text) {
  skip_space(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n\v\f\r#"));
  text.remove_prefix(word.size());
  return word;
}

// Without its line feed.
inline std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  if (end == std::string_view::npos) fail_truncated();
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end + 1);
  return line;
}

// `what` names the number in the message.
template <typename Number>
Number parse_header_number(std::string_view word, std::string_view what) {
  const std::optional<Number> value = number_in<Number>(word.substr(word.starts_with('+') ? 1 : 0));
  if (!value) {
    fail_damaged(fmt::format("its {} is '{}', not {}", what, word.substr(0, 24),
                             std::is_integral_v<Number> ? "a whole number" : "a number like 0.5"));
  }
  return *value;
}

}  // namespace lux
