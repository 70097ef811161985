#include <gmock/gmock.h>
#include <png.h>

#include <cstring>
#include <random>

#include "luxprobe/image/decoder.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using Bytes = std::vector<std::uint8_t>;
using testing::HasSubstr;

std::vector<png_bytep> row_pointers(Bytes& bytes, std::size_t height) {
  std::vector<png_bytep> rows;
  for (std::size_t y = 0; y < height; ++y) rows.push_back(&bytes[y * (bytes.size() / height)]);
  return rows;
}

// libpng writes a file of any colour type, depth, interlacing, filters, transparency and chunk size.
std::string random_png(std::mt19937& random, unsigned max_side) {
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  constexpr std::pair<int, int> kinds[] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                           {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
  const auto [color_type, depth] = kinds[below(std::size(kinds))];
  const unsigned width = 1 + below(max_side);
  const unsigned height = 1 + below(max_side);

  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + size);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, width, height, depth, color_type, static_cast<int>(below(2)), 0, 0);
  png_set_filter(png, 0, below(2) == 0 ? PNG_ALL_FILTERS : PNG_FILTER_NONE << below(5));
  png_set_compression_level(png, static_cast<int>(below(4)));
  png_set_compression_buffer_size(png, 6 + below(below(2) == 0 ? 20 : 20000));

  Bytes table(4 * 256);
  for (std::uint8_t& byte : table) byte = static_cast<std::uint8_t>(random());
  if (color_type == PNG_COLOR_TYPE_PALETTE) {
    png_set_PLTE(png, info, reinterpret_cast<png_colorp>(table.data()), 1 << depth);
    if (below(2) == 0) png_set_tRNS(png, info, &table[768], static_cast<int>(1 + below(1U << depth)), nullptr);
  } else if ((color_type & PNG_COLOR_MASK_ALPHA) == 0 && below(2) == 0) {
    png_color_16 key{0, 1, 0, 1, 1};
    png_set_tRNS(png, info, nullptr, 0, &key);
  }
  png_write_info(png, info);

  // Few distinct values make ties in the Paeth predictor and hits on the colour key.
  const unsigned values = std::array{2U, 8U, 256U}[below(3)];
  Bytes pixels(png_get_rowbytes(png, info) * height);
  for (std::uint8_t& byte : pixels) byte = static_cast<std::uint8_t>(below(values));
  png_write_image(png, row_pointers(pixels, height).data());
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

Bytes libpng_rgba(std::string_view file) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &file, [](png_structp reader, png_bytep bytes, std::size_t size) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(reader));
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(bytes), size));
  });
  png_read_info(png, info);
  png_set_expand(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
  png_set_swap(png);
  png_set_interlace_handling(png);
  png_read_update_info(png, info);
  Bytes pixels(png_get_rowbytes(png, info) * png_get_image_height(png, info));
  png_read_image(png, row_pointers(pixels, png_get_image_height(png, info)).data());
  png_destroy_read_struct(&png, &info, nullptr);
  return pixels;
}

TEST(PngDecoder, AgreesWithLibpngInStripsOfAnyHeight) {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    const std::string file = random_png(random, seed % 100 == 0 ? 500 : 24);  // The large ones span several batches.
    ImageReader reader(file, "random.png");
    const ImageLayout& layout = reader.parts()[0];
    Bytes pixels(layout.bytes());
    for (int y = 0, count = 0; y < layout.height(); y += count) {
      count = std::uniform_int_distribution(1, layout.height() - y)(random);
      reader.read_rows(0, y, count, &pixels[static_cast<std::size_t>(y) * layout.row_bytes]);
    }
    ASSERT_TRUE(pixels == libpng_rgba(file)) << "seed " << seed;
  }
}

TEST(PngEncoder, LibpngReadsItAcrossTheSeamsBetweenPieces) {
  std::minstd_rand random(1);
  // With its filter byte, the third just fills one piece of the stream.
  for (const auto& [width, height] : {std::pair{1, 1}, {2, 9}, {65536, 1}, {3, 20166}, {500, 300}}) {
    for (const unsigned values : {2U, 256U}) {
      Bytes pixels(static_cast<std::size_t>(4 * width * height));
      for (std::uint8_t& byte : pixels) byte = static_cast<std::uint8_t>(random() / 256 % values);
      ASSERT_TRUE(libpng_rgba(encode_png(width, height, 4, pixels)) == pixels) << width << "x" << height;
    }
  }
}

std::string png_error(std::string_view file) {
  return error_of([&] { decode_image(file, "a.png"); });
}

TEST(PngDecoder, RefusesEveryTruncationAndEveryDamagedByte) {
  const std::string file = encode_png(3, 2, 3, Bytes(18, 77));
  const auto check_error = [](std::string_view bytes) {
    return error_of([&] { ImageReader(bytes, "a.png").check_without_decoding(); });
  };
  for (std::size_t i = 1; i < file.size(); ++i) {
    std::string damaged = file;
    damaged[i] ^= 4;
    EXPECT_THAT(png_error(file.substr(0, i)), HasSubstr("a.png: it is truncated")) << i;
    EXPECT_THAT(check_error(file.substr(0, i)), HasSubstr("a.png: it is truncated")) << i;
    EXPECT_NE(png_error(damaged), "") << i;
    EXPECT_NE(check_error(damaged), "") << i;
  }
  EXPECT_EQ(png_error(file + "bytes after the end"), "");
}

// One row of 8-bit samples, with valid CRCs around whatever it is given.
std::string png_with(std::uint32_t width, char color_type, const std::string& chunks, const std::string& stream) {
  std::string header("\0\0\0\0\0\0\0\1\x08\0\0\0\0", 13);
  for (std::size_t i = 0; i < 4; ++i) header[i] = static_cast<char>(width >> (24 - 8 * i));
  header[9] = color_type;
  return std::string(png_signature) + png::make_chunk("IHDR", header) + chunks + png::make_chunk("IDAT", stream) +
         png::make_chunk("IEND", "");
}

TEST(PngDecoder, NamesFaultsBehindValidCrcs) {
  const std::string row = zlib_compress(Bytes{0, 0, 1});
  EXPECT_EQ(png_error(png_with(2, 0, "", row)), "");
  EXPECT_THAT(png_error(png_with(3, 0, "", row)), HasSubstr("truncated"));
  EXPECT_THAT(png_error(png_with(1, 0, "", row)), HasSubstr("more pixels"));
  EXPECT_THAT(png_error(png_with(2, 0, "", row.substr(0, row.size() - 1))), HasSubstr("truncated"));
  EXPECT_THAT(png_error(png_with(2, 0, "", row.substr(0, row.size() - 1) + "?")), HasSubstr("corrupt"));
  EXPECT_THAT(png_error(png_with(2, 0, "", zlib_compress(Bytes{5, 0, 1}))), HasSubstr("unknown filter"));
  EXPECT_THAT(png_error(png_with(2, 3, "", row)), HasSubstr("no palette"));
  EXPECT_THAT(png_error(png_with(2, 3, png::make_chunk("PLTE", "rgb"), row)), HasSubstr("outside its palette"));
  EXPECT_THAT(png_error(png_with(2, 0, png::make_chunk("NEWS", ""), row)), HasSubstr("NEWS"));
  EXPECT_THAT(png_error(png_with(0xFFFFFFFF, 0, "", row)), HasSubstr("past the limit"));
}

TEST(PngDecoder, ReadsColorTags) {
  const auto tags = [](const std::string& chunks) {
    return decode_image(png_with(1, 0, chunks, zlib_compress(Bytes{0, 0})), "a.png").layout.tags;
  };
  const auto profile = [](std::uint8_t fill) {
    return png::make_chunk("iCCP", std::string("name\0\0", 6) + zlib_compress(Bytes(200, fill)));
  };
  EXPECT_EQ(tags("").gamma, std::nullopt);
  EXPECT_EQ(tags(png::make_chunk("gAMA", std::string("\0\x01\x86\xA0", 4))).gamma, 1.0);
  EXPECT_EQ(tags(png::make_chunk("sRGB", "\1")).space, "sRGB");
  EXPECT_EQ(tags(profile(1)).space, tags(profile(1) + png::make_chunk("sRGB", "\1")).space);
  EXPECT_NE(tags(profile(1)).space, tags(profile(2)).space);
  const std::string cut = std::string("name\0\0", 6) + zlib_compress(Bytes(200, 1)).substr(0, 9);
  EXPECT_THAT(error_of([&] { tags(png::make_chunk("iCCP", cut)); }), HasSubstr("iCCP"));
}

}  // namespace
}  // namespace lux
