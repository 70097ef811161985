// From the many ways in which files pack their codes, to RGBA of 8 or 16 bits.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "luxprobe/image/image.h"

namespace lux {

using Rgba8 = std::array<std::uint8_t, 4>;

// The coarser code that keeps every value up to `max` apart.
constexpr SampleType code_type_for(std::uint32_t max) { return max <= 255 ? SampleType::code8 : SampleType::code16; }

// The code of `type` that is nearest to value / max.
inline std::uint16_t nearest_code(std::uint32_t value, std::uint32_t max, SampleType type) {
  const auto top = static_cast<std::uint32_t>(full_scale(type));
  return static_cast<std::uint16_t>(max == top ? value : (value * top + max / 2) / max);
}

// Writes that code, and returns the place after it.
inline std::uint8_t* store_code(std::uint32_t value, std::uint32_t max, SampleType type, std::uint8_t* to) {
  const std::uint16_t code = nearest_code(value, max, type);
  if (type == SampleType::code8) {
    *to = static_cast<std::uint8_t>(code);
  } else {
    std::memcpy(to, &code, sizeof code);
  }
  return to + sample_bytes(type);
}

// Sample `index` of a row of samples of up to 16 bits, packed from the most significant bit of each byte on.
inline std::uint32_t packed_sample(const std::uint8_t* row, std::size_t index, unsigned bits) {
  const std::size_t end_bit = (index + 1) * bits;
  std::uint32_t window = 0;
  for (std::size_t byte = index * bits / 8; 8 * byte < end_bit; ++byte) window = window << 8 | row[byte];
  return window >> (7 - (end_bit - 1) % 8) & ((1U << bits) - 1);
}

// Where red, green, blue and alpha lie in a pixel's word. Each mask is one run of up to 16 bits, or empty.
struct BitFields {
  std::array<std::uint32_t, 4> masks{};

  std::uint32_t max(std::size_t channel) const;
  SampleType type() const;
  // Writes RGBA of `as` for each little-endian word of `size` bytes. An absent colour is 0, and absent alpha opaque.
  void unpack(std::string_view words, std::size_t size, SampleType as, std::uint8_t* rgba) const;
};

inline constexpr BitFields rgb555{{0x7C00, 0x3E0, 0x1F, 0}};
inline constexpr BitFields argb1555{{0x7C00, 0x3E0, 0x1F, 0x8000}};
inline constexpr BitFields rgb888{{0xFF0000, 0xFF00, 0xFF, 0}};
inline constexpr BitFields argb8888{{0xFF0000, 0xFF00, 0xFF, 0xFF000000}};

// For a fourth byte that the header does not declare. Many writers keep alpha there all the same, and viewers show it,
// unless it is 0 everywhere.
void make_opaque_if_alpha_is_unused(std::span<std::uint8_t> rgba8);

void rgb8_to_rgba8(const std::uint8_t* rgb, std::size_t pixels, std::uint8_t* rgba);

// Width over height, from the pixels a unit of length that a file states for x and y. Empty if it states none.
std::optional<double> aspect_of_density(double along_x, double along_y);

}  // namespace lux
