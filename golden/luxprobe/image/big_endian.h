// Numbers as PNG, JPEG, zlib and ICC profiles store them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace lux {

// The `size` bytes at `offset`, up to four. Those past the end are left out.
inline std::uint32_t big_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(std::min(offset, bytes.size()), size)) {
    value = value << 8 | static_cast<std::uint8_t>(byte);
  }
  return value;
}

inline std::string big_endian_bytes(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

}  // namespace lux
