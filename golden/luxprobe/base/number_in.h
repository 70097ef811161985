// The one caller of std::from_chars for floating point, which Apple's libc++ lacks.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace lux {

// The number that all of `text` spells, in any locale. It takes "inf" and "nan", and no space or leading '+'.
template <typename Number>
std::optional<Number> number_in(std::string_view text) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace lux
