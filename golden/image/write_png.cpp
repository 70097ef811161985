#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "luxprobe/image/color.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/write.h"
#include "luxprobe/support/error.h"

namespace {

constexpr std::size_t max_bytes = std::size_t{1} << 30;  // stb counts in ints.

// Stands in for stb's own deflate, which is ten times slower. stb frees the result.
unsigned char* deflate_for_stb(unsigned char* bytes, int size, int* compressed_size, int /*quality*/) {
  const auto capacity = static_cast<std::uint32_t>(size + size / 1024 + 1024);  // Enough for stored blocks.
  const auto workspace = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  auto* compressed = static_cast<unsigned char*>(std::malloc(capacity));
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.get();
  stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->next_in = bytes;
  stream->avail_in = static_cast<std::uint32_t>(size);
  stream->next_out = compressed;
  stream->avail_out = capacity;
  if (compressed == nullptr || isal_deflate_stateless(stream.get()) != COMP_OK) {
    std::free(compressed);
    return nullptr;
  }
  *compressed_size = static_cast<int>(stream->total_out);
  return compressed;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflate_for_stb
#define STBIW_CRC32(bytes, size) crc32_gzip_refl(0, bytes, size)
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

namespace lux {

std::string zlib_compress(std::span<const std::uint8_t> bytes) {
  if (bytes.size() > max_bytes) fail("cannot compress more than {} MiB at once", max_bytes >> 20);
  int size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> stream(
      deflate_for_stb(const_cast<std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()), &size, 0), std::free);
  if (!stream) throw std::bad_alloc();
  return {stream.get(), stream.get() + size};
}

std::string encode_png(int width, int height, int channels, std::span<const std::uint8_t> pixels) {
  const bool in_range = width > 0 && height > 0 && channels >= 1 && channels <= 4 && pixels.size() <= max_bytes;
  if (!in_range || std::int64_t{width} * height * channels != std::ssize(pixels)) {
    fail("cannot make a {}x{} PNG of {} channels from {} bytes", width, height, channels, pixels.size());
  }
  // The Up filter: trying all five on each row takes three times as long, for a few percent. Set once, for threads.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 2;

  std::string png;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, width, height, channels, pixels.data(), 0) == 0) throw std::bad_alloc();
  return png;
}

std::string encode_palette_png(int width, int height, std::span<const std::uint8_t> indices,
                               std::span<const Rgb8> palette, std::string_view chunks) {
  // stb writes no palettes, but indices are stored just as greys are.
  const std::string grey = encode_png(width, height, 1, indices);
  std::string_view rest = std::string_view(grey).substr(png_signature.size());
  std::string header(png::take_chunk(rest).data);
  header[9] = static_cast<char>(png::ColorType::palette);
  const std::string_view colors(reinterpret_cast<const char*>(palette.data()), palette.size_bytes());
  return fmt::format("{}{}{}{}", png_signature, png::make_chunk("IHDR", header), chunks,
                     png::make_chunk("PLTE", colors))
      .append(rest);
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
