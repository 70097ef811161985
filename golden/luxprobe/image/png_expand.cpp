#include "luxprobe/image/png_expand.h"

#include <cstring>
#include <limits>

#include "luxprobe/image/decoder.h"
#include "luxprobe/image/packed_pixels.h"
#include "luxprobe/image/vectorized.h"

namespace lux::png {
namespace {

// One sample a pixel, of up to 8 bits: an index or a grey.
void expand_packed(const Header& header, const std::uint8_t* row, std::size_t pixels, std::uint8_t* rgba) {
  const unsigned depth = header.depth;
  const unsigned top = (1U << depth) - 1;
  const auto sample = [=](std::size_t x) { return (row[x * depth / 8] >> (8 - depth - x * depth % 8)) & top; };
  if (header.color_type == ColorType::palette) {
    const auto* palette = header.palette.data();
    const std::size_t colors = header.palette.size();
    for (std::size_t x = 0; x < pixels; ++x) {
      const unsigned index = depth == 8 ? row[x] : sample(x);
      if (index >= colors) fail_damaged("a pixel lies outside its palette");
      std::memcpy(rgba + 4 * x, &palette[index], 4);
    }
    return;
  }
  for (std::size_t x = 0; x < pixels; ++x) {
    std::memset(rgba + 4 * x, static_cast<int>(sample(x) * (255 / top)), 3);
    rgba[4 * x + 3] = header.transparent && sample(x) == (*header.transparent)[0] ? 0 : 255;
  }
}

template <typename Sample, std::size_t samples>
LUX_INLINE void expand_samples(const Header& header, const std::uint8_t* __restrict row, std::size_t pixels,
                               std::uint8_t* __restrict rgba) {
  const bool has_key = header.transparent.has_value();
  const auto key = header.transparent.value_or(std::array<std::uint16_t, 3>{});
  for (std::size_t x = 0; x < pixels; ++x) {
    const auto sample = [&](std::size_t index) LUX_INLINE_LAMBDA {
      const std::uint8_t* bytes = row + (x * samples + index) * sizeof(Sample);
      return static_cast<Sample>(sizeof(Sample) == 1 ? bytes[0] : bytes[0] << 8 | bytes[1]);
    };
    Sample pixel[4] = {sample(0), sample(samples > 2 ? 1 : 0), sample(samples > 2 ? 2 : 0), sample(samples - 1)};
    if constexpr (samples % 2 == 1) {
      const bool keyed = has_key && pixel[0] == key[0] && pixel[1] == key[1] && pixel[2] == key[2];
      pixel[3] = keyed ? 0 : std::numeric_limits<Sample>::max();
    }
    for (std::size_t i = 0; i < 4; ++i) std::memcpy(rgba + (4 * x + i) * sizeof(Sample), &pixel[i], sizeof(Sample));
  }
}

template <typename Sample>
LUX_INLINE void expand_depth(const Header& header, const std::uint8_t* row, std::size_t pixels, std::uint8_t* rgba) {
  switch (header.color_type) {
    case ColorType::grey:
      return expand_samples<Sample, 1>(header, row, pixels, rgba);
    case ColorType::grey_alpha:
      return expand_samples<Sample, 2>(header, row, pixels, rgba);
    case ColorType::rgb:
      return expand_samples<Sample, 3>(header, row, pixels, rgba);
    default:
      return expand_samples<Sample, 4>(header, row, pixels, rgba);
  }
}

LUX_VECTORIZED void expand_whole_bytes(const Header& header, const std::uint8_t* row, std::size_t pixels,
                                       std::uint8_t* rgba) {
  if (header.depth == 16) return expand_depth<std::uint16_t>(header, row, pixels, rgba);
  expand_depth<std::uint8_t>(header, row, pixels, rgba);
}

}  // namespace

void expand_row(const Header& header, const std::uint8_t* row, std::size_t pixels, std::uint8_t* rgba) {
  if (header.color_type == ColorType::palette || header.depth < 8) {
    expand_packed(header, row, pixels, rgba);
  } else if (header.color_type == ColorType::rgb && header.depth == 8 && !header.transparent) {
    rgb8_to_rgba8(row, pixels, rgba);
  } else {
    expand_whole_bytes(header, row, pixels, rgba);
  }
}

}  // namespace lux::png
