// Images out. Each file is written whole or not at all.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/support/files.h"

namespace lux {

// The values as they are: 32-bit floats, NaN included.
void write_exr(const Path& file, const RgbImage& image);

// A picture to look at: 8-bit sRGB of value x exposure, clamped. A pixel with NaN or infinity is not_finite_color.
void write_png(const Path& file, const RgbImage& image, double exposure = 1);

// The bytes of an 8-bit PNG. `channels` is 1 (grey), 2 (grey and alpha), 3 (RGB) or 4 (RGBA); top row first.
std::string encode_png(int width, int height, int channels, std::span<const std::uint8_t> pixels);

}  // namespace lux
