#include "luxprobe/base/base64.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace lux {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

void append_base64(std::string& text, std::string bytes) {
  const std::size_t start = text.size();
  const std::size_t padding = (3 - bytes.size() % 3) % 3;
  bytes.append(padding, '\0');
  text.resize(start + bytes.size() / 3 * 4);
  const auto* in = reinterpret_cast<const std::uint8_t*>(bytes.data());
  for (char *out = text.data() + start, *end = text.data() + text.size(); out != end; in += 3, out += 4) {
    const std::size_t group = std::size_t{in[0]} << 16 | std::size_t{in[1]} << 8 | in[2];
    out[0] = base64_digits[group >> 18];
    out[1] = base64_digits[group >> 12 & 63];
    out[2] = base64_digits[group >> 6 & 63];
    out[3] = base64_digits[group & 63];
  }
  std::fill_n(text.rbegin(), padding, '=');
}

std::optional<std::string> decode_base64(std::string_view text) {
  constexpr std::uint8_t no_digit = 255;
  std::array<std::uint8_t, 256> values{};
  values.fill(no_digit);
  for (std::uint8_t value = 0; value < 64; ++value) values[static_cast<std::uint8_t>(base64_digits[value])] = value;

  text = text.substr(0, text.find_last_not_of('=') + 1);
  std::string bytes(text.size() * 3 / 4, '\0');
  char* out = bytes.data();
  unsigned group = 0;
  unsigned bits = 0;
  for (const char digit : text) {
    const std::uint8_t value = values[static_cast<std::uint8_t>(digit)];
    if (value == no_digit) return std::nullopt;
    group = group << 6 | value;
    bits += 6;
    if (bits >= 8) *out++ = static_cast<char>(group >> (bits -= 8));
  }
  return bytes;
}

}  // namespace lux
