#pragma once

#include <string>

namespace lux {

// Appends the bytes in the encoding of RFC 4648, with its padding.
void append_base64(std::string& text, std::string bytes);

}  // namespace lux
