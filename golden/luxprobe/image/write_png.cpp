#include <algorithm>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/png_filter.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

std::string assemble_png(int width, int height, png::ColorType color_type, std::string_view chunks,
                         std::span<const std::uint8_t> pixels) {
  constexpr std::size_t max_bytes = std::size_t{1} << 30;  // Then the one IDAT stays under its limit of 2 GiB.
  const png::Header header{width, height, 8, color_type};
  const auto rows = static_cast<std::size_t>(height);
  const std::size_t size = header.row_bytes(static_cast<std::size_t>(width));
  if (width < 1 || height < 1 || pixels.size() > max_bytes || pixels.size() != rows * size) {
    fail("cannot make a {}x{} PNG of {} channels from {} bytes", width, height, header.samples(), pixels.size());
  }
  const PixelBuffer filtered(rows * (size + 1));
  const std::vector<std::uint8_t> zeros(size);
  for (std::size_t y = 0; y < rows; ++y) {
    const std::uint8_t* row = &pixels[y * size];
    png::filter_row(row, y == 0 ? zeros.data() : row - size, filtered.data() + y * (size + 1), size);
  }

  const std::string ihdr = big_endian_bytes(static_cast<std::uint32_t>(width)) +
                           big_endian_bytes(static_cast<std::uint32_t>(height)) +
                           std::string{static_cast<char>(header.depth), static_cast<char>(color_type), 0, 0, 0};
  const std::string start = std::string(png_signature).append(png::make_chunk("IHDR", ihdr)).append(chunks);
  const std::string data = png::make_chunk("IDAT", zlib_compress({filtered.data(), rows * (size + 1)}));
  const std::string end = png::make_chunk("IEND", "");
  std::string file;
  file.reserve(start.size() + data.size() + end.size());
  file.append(start).append(data).append(end);
  return file;
}

}  // namespace

std::string encode_png(int width, int height, int channels, std::span<const std::uint8_t> pixels) {
  using enum png::ColorType;
  constexpr std::array color_types{grey, grey_alpha, rgb, rgba};
  return assemble_png(width, height, color_types.at(static_cast<std::size_t>(channels - 1)), "", pixels);
}

std::string encode_palette_png(int width, int height, std::span<const std::uint8_t> indices,
                               std::span<const Rgb8> palette, std::string_view chunks) {
  const std::string_view colors(reinterpret_cast<const char*>(palette.data()), palette.size_bytes());
  return assemble_png(width, height, png::ColorType::palette, std::string(chunks) + png::make_chunk("PLTE", colors),
                      indices);
}

void write_png(const Path& file, const RgbImage& image, double exposure) {
  std::vector<std::uint8_t> bytes(image.values.size());
  const auto code = [exposure](float value) { return srgb_byte(static_cast<float>(value * exposure)); };
  for (std::size_t i = 0; i + 2 < bytes.size(); i += 3) {
    const float* rgb = &image.values[i];
    const bool finite = std::isfinite(rgb[0]) && std::isfinite(rgb[1]) && std::isfinite(rgb[2]);
    std::ranges::copy(finite ? Rgb8{code(rgb[0]), code(rgb[1]), code(rgb[2])} : not_finite_color, &bytes[i]);
  }
  write_file(file, encode_png(image.width, image.height, 3, bytes));
}

}  // namespace lux
