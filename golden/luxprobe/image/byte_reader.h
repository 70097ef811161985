// Numbers as BMP, TGA and RIFF store them, and bytes taken from the front of a file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "luxprobe/image/decoder.h"

namespace lux {

// The `size` bytes at `offset`, up to four. Those past the end count as zeros.
inline std::uint32_t little_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint32_t value = 0;
  unsigned shift = 0;
  for (const char byte : bytes.substr(std::min(offset, bytes.size()), size)) {
    value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << shift;
    shift += 8;
  }
  return value;
}

// Throws "truncated" where the bytes run out.
struct ByteReader {
  std::string_view rest;

  std::string_view take(std::size_t count) {
    if (count > rest.size()) fail_truncated();
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }
  std::uint32_t number(std::size_t size) { return little_endian(take(size), 0, size); }
  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
};

inline std::string_view bytes_at(std::string_view file, std::size_t offset, std::size_t count) {
  ByteReader reader{file};
  reader.take(offset);
  return reader.take(count);
}

}  // namespace lux
