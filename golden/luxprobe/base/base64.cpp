#include "luxprobe/base/base64.h"

#include <algorithm>
#include <cstdint>

namespace lux {

void append_base64(std::string& text, std::string bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::size_t start = text.size();
  const std::size_t padding = (3 - bytes.size() % 3) % 3;
  bytes.append(padding, '\0');
  text.resize(start + bytes.size() / 3 * 4);
  const auto* in = reinterpret_cast<const std::uint8_t*>(bytes.data());
  for (char *out = text.data() + start, *end = text.data() + text.size(); out != end; in += 3, out += 4) {
    const std::size_t group = std::size_t{in[0]} << 16 | std::size_t{in[1]} << 8 | in[2];
    out[0] = digits[group >> 18];
    out[1] = digits[group >> 12 & 63];
    out[2] = digits[group >> 6 & 63];
    out[3] = digits[group & 63];
  }
  std::fill_n(text.rbegin(), padding, '=');
}

}  // namespace lux
