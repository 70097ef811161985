#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lux {

// Appends the bytes in the encoding of RFC 4648, with its padding.
void append_base64(std::string& text, std::string bytes);

// The padding may be left out. Gives nothing if there is any other character that is not a digit.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace lux
