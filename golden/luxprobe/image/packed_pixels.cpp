#include "luxprobe/image/packed_pixels.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "luxprobe/image/byte_reader.h"
#include "luxprobe/image/vectorized.h"

namespace lux {
namespace {

// Plain RGB is what most renderers write, and compilers do not find this shuffle.
LUX_VECTORIZED void spread_rgb8(const std::uint8_t* rgb, std::size_t pixels, std::uint8_t* rgba) {
  std::size_t x = 0;
#if LUX_VECTOR_BYTES
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  constexpr Bytes opaque{0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
  for (; x + 6 <= pixels; x += 4) {
    Bytes bytes;
    std::memcpy(&bytes, rgb + 3 * x, sizeof bytes);
    bytes = __builtin_shufflevector(bytes, bytes, 0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11) | opaque;
    std::memcpy(rgba + 4 * x, &bytes, sizeof bytes);
  }
#endif
  for (; x < pixels; ++x) {
    std::memcpy(rgba + 4 * x, rgb + 3 * x, 3);
    rgba[4 * x + 3] = 255;
  }
}

int lowest_bit(std::uint32_t mask) { return mask == 0 ? 0 : std::countr_zero(mask); }

}  // namespace

std::uint32_t BitFields::max(std::size_t channel) const { return masks[channel] >> lowest_bit(masks[channel]); }

SampleType BitFields::type() const { return code_type_for(std::max({max(0), max(1), max(2), max(3)})); }

void BitFields::unpack(std::string_view words, std::size_t size, SampleType as, std::uint8_t* rgba) const {
  const std::size_t step = 4 * sample_bytes(as);
  for (std::size_t channel = 0; channel < masks.size(); ++channel) {
    const int shift = lowest_bit(masks[channel]);
    const std::uint32_t largest = max(channel);
    std::uint8_t* to = rgba + channel * sample_bytes(as);
    for (std::size_t at = 0; at < words.size(); at += size, to += step) {
      if (largest == 0) {
        store_code(channel == 3 ? 1 : 0, 1, as, to);
      } else {
        store_code(little_endian(words, at, size) >> shift & largest, largest, as, to);
      }
    }
  }
}

void make_opaque_if_alpha_is_unused(std::span<std::uint8_t> rgba8) {
  for (std::size_t i = 3; i < rgba8.size(); i += 4) {
    if (rgba8[i] != 0) return;
  }
  for (std::size_t i = 3; i < rgba8.size(); i += 4) rgba8[i] = 255;
}

void rgb8_to_rgba8(const std::uint8_t* rgb, std::size_t pixels, std::uint8_t* rgba) { spread_rgb8(rgb, pixels, rgba); }

std::optional<double> aspect_of_density(double along_x, double along_y) {
  if (!(along_x > 0 && along_y > 0 && std::isfinite(along_x + along_y))) return std::nullopt;
  return along_y / along_x;
}

}  // namespace lux
