#pragma once

#include <string>
#include <string_view>

namespace lux {

// Text as a JSON string, quotes included, with U+FFFD in place of the bytes that are not UTF-8.
std::string json_quoted(std::string_view text);

}  // namespace lux
