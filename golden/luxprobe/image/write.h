// Images out. Each file is written whole or not at all, and the same pixels give the same bytes in every run.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "luxprobe/base/files.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/rgb_image.h"

namespace lux {

enum class ExrCompression {
  zip,    // Lossless and quick.
  pxr24,  // Slow and small. Keeps 16 significant bits, so it is lossless for values already rounded to those.
};

// The values as 32-bit floats, NaN included.
void write_exr(const Path& file, const RgbImage& image, ExrCompression compression = ExrCompression::zip);

// A picture to look at: 8-bit sRGB of value x exposure, clamped. A pixel with NaN or infinity is not_finite_color.
void write_png(const Path& file, const RgbImage& image, double exposure = 1);

// The bytes of an 8-bit PNG. `channels` is 1 (grey), 2 (grey and alpha), 3 (RGB) or 4 (RGBA); top row first.
std::string encode_png(int width, int height, int channels, std::span<const std::uint8_t> pixels);

// The bytes of a PNG whose pixels are indices into `palette`. `chunks` (png::make_chunk) go right after its header.
std::string encode_palette_png(int width, int height, std::span<const std::uint8_t> indices,
                               std::span<const Rgb8> palette, std::string_view chunks);

// A zlib stream, made for speed rather than size.
std::string zlib_compress(std::span<const std::uint8_t> bytes);

}  // namespace lux
