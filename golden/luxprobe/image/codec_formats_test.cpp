// JPEG, WebP and TIFF, in files that their own libraries write.
#include <cstdio>  // jpeglib.h needs it first.
//
#include <jpeglib.h>
#include <tiffio.h>
#include <webp/encode.h>

#include <functional>

#include "luxprobe/image/files_test.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string exif_with(std::size_t orientation) {
  return "II*\0"s + stored(4, {8}) + stored(2, {1, 0x112, 3}) +
         stored(4, {1, static_cast<std::int64_t>(orientation), 0});
}

// Flat blocks of 8 x 8, which JPEG keeps exactly, three to a row.
std::string jpeg_file(const std::vector<JSAMPLE>& blocks, int marker = JPEG_COM, const std::string& segment = "") {
  jpeg_error_mgr errors;
  jpeg_compress_struct info{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&info);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&info, &bytes, &size);
  info.image_width = 24;
  info.image_height = static_cast<unsigned>(8 * blocks.size() / 3);
  info.input_components = 1;
  info.in_color_space = JCS_GRAYSCALE;
  jpeg_set_defaults(&info);
  jpeg_set_quality(&info, 100, TRUE);
  jpeg_start_compress(&info, TRUE);
  jpeg_write_marker(&info, marker, reinterpret_cast<const JOCTET*>(segment.data()),
                    static_cast<unsigned>(segment.size()));
  for (std::size_t y = 0; y < info.image_height; ++y) {
    std::array<JSAMPLE, 24> row{};
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = blocks[y / 8 * 3 + x / 8];
    JSAMPROW rows = row.data();
    jpeg_write_scanlines(&info, &rows, 1);
  }
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  std::string file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

std::string riff_chunk(const std::string& type, const std::string& data) {
  return type + stored(4, {std::ssize(data)}) + data + std::string(data.size() % 2, '\0');
}

// The chunk of a lossless picture of 3 x 2, with reds from 1 to 6.
std::string webp_pixels() {
  const std::string rgba = stored(4, {0xFF000001, 0xFF000002, 0xFF000003, 0xFF000004, 0xFF000005, 0x80000006});
  std::uint8_t* bytes = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(rgba.data()), 3, 2, 12, &bytes);
  std::string chunk(bytes + 12, bytes + size);
  WebPFree(bytes);
  return chunk;
}

std::string webp_file(int flags, int width, const std::string& chunks) {
  return riff_chunk("RIFF", "WEBP" + riff_chunk("VP8X", stored(4, {flags}) + stored(3, {width - 1, 1})) + chunks);
}

struct TiffSample {
  std::uint32_t width = 3;
  std::uint32_t height = 2;
  int samples = 1;
  int bits = 8;
  int photometric = PHOTOMETRIC_MINISBLACK;
  std::function<void(TIFF*)> tags = [](TIFF* /*tiff*/) {};
  std::vector<std::string> blocks{stored(1, {1, 2, 3, 4, 5, 6})};  // Its strips or tiles.
};

std::string tiff_file(std::vector<TiffSample> pages, const char* mode = "w") {
  const ScratchDir folder;
  TIFF* tiff = TIFFOpen((folder / "a").c_str(), mode);
  for (TiffSample& page : pages) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, page.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, page.height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, page.samples);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, page.bits);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, page.photometric);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    page.tags(tiff);
    const auto write = TIFFIsTiled(tiff) != 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
    for (std::uint32_t i = 0; i < page.blocks.size(); ++i)
      write(tiff, i, page.blocks[i].data(), std::ssize(page.blocks[i]));
    TIFFWriteDirectory(tiff);
  }
  TIFFClose(tiff);
  return read_text(folder / "a");
}

template <typename... Values>
auto with_tag(std::uint32_t tag, Values... values) {
  return [=](TIFF* tiff) { TIFFSetField(tiff, tag, values...); };
}

TEST(Orientation, EveryFormatIsTurnedUpright) {
  for (std::size_t orientation = 1; orientation <= 8; ++orientation) {
    SCOPED_TRACE(orientation);
    const std::vector<double>& shown = shown_by_orientation[orientation - 1];
    const std::string exif = exif_with(orientation);
    const std::string png = encode_png(3, 2, 1, std::vector<std::uint8_t>{1, 2, 3, 4, 5, 6});
    for (const std::size_t before_or_after_pixels : {std::size_t{33}, png.size() - 12}) {
      EXPECT_EQ(reds_in(std::string(png).insert(before_or_after_pixels, png::make_chunk("eXIf", exif))), shown);
    }
    EXPECT_EQ(reds_in(webp_file(0x18, 3, webp_pixels() + riff_chunk("EXIF", exif))), shown);
    EXPECT_EQ(reds_in(tiff_file({{.tags = with_tag(TIFFTAG_ORIENTATION, static_cast<int>(orientation))}})), shown);

    const std::vector<double> jpeg = reds_in(jpeg_file({1, 2, 3, 4, 5, 6}, JPEG_APP0 + 1, "Exif\0\0"s + exif));
    const std::size_t across = orientation < 5 ? 3 : 2;
    for (std::size_t i = 0; i < 6; ++i) EXPECT_EQ(jpeg[8 * (i / across * 8 * across + i % across)], shown[i]);
  }
}

TEST(Jpeg, ReadsItsProfileAndFurtherPicturesAndRefusesDamage) {
  const std::string plain = jpeg_file({1, 2, 3});
  EXPECT_EQ(layout_in(plain).tags.space, "");
  EXPECT_EQ(layout_in(jpeg_file({1, 2, 3}, JPEG_APP0 + 2, "ICC_PROFILE\0\1\1abc"s)).tags.space, "ICC profile 352441c2");
  expect_cuts_are_refused(plain);
  EXPECT_THAT(decode_error(plain.substr(0, plain.size() - 3)), HasSubstr("truncated"));
  EXPECT_THAT(decode_error(plain.substr(0, plain.size() - 5) + "\xFF\xD9"), HasSubstr("damaged"));

  const auto first = [](std::int64_t offset) {
    return jpeg_file({1, 2, 3}, JPEG_APP0 + 2,
                     "MPF\0II*\0"s + stored(4, {8}) + stored(2, {1, 0xB002, 7}) +
                         stored(4, {32, 26, 0, 0, 0, 0, 0, 0, 0, offset, 0}));
  };
  const auto index = static_cast<std::int64_t>(first(0).find("II*"));
  EXPECT_EQ(numbers_in(first(std::ssize(first(0)) - index) + jpeg_file({9, 9, 9}), 1)[0], 9);
  const std::string with_gain_map =
      first(std::ssize(first(0)) - index) + jpeg_file({9, 9, 9}, JPEG_APP0 + 2, "urn:iso:std:iso:ts:21496:-1abc");
  EXPECT_EQ(ImageReader(with_gain_map, "a.jpg").parts().at(1).tags.space, "gain map 352441c2");
}

TEST(Webp, ReadsAlphaProfileAndAnAnimationsFirstFrame) {
  const std::string simple = riff_chunk("RIFF", "WEBP" + webp_pixels());
  EXPECT_EQ(numbers_in(simple).back(), 128);
  expect_cuts_are_refused(simple);
  EXPECT_EQ(layout_in(webp_file(0x30, 3, riff_chunk("ICCP", "abc") + webp_pixels())).tags.space,
            "ICC profile 352441c2");

  const std::string frame = riff_chunk("ANMF", stored(3, {1, 0, 2, 1, 100}) + stored(1, {0}) + webp_pixels());
  const std::string animation = webp_file(0x12, 5, riff_chunk("ANIM", stored(3, {0, 0})) + frame + frame);
  EXPECT_TRUE(layout_in(animation).animated);
  EXPECT_THAT(reds_in(animation), ElementsAre(0, 0, 1, 2, 3, 0, 0, 4, 5, 6));
  expect_cuts_are_refused(animation);
}

TEST(Tiff, KeepsEveryDepth) {
  const auto rgb = [](int bits, int format, const std::string& pixel, const char* mode) {
    return numbers_in(
        tiff_file({{1, 1, 3, bits, PHOTOMETRIC_RGB, with_tag(TIFFTAG_SAMPLEFORMAT, format), {pixel}}}, mode));
  };
  for (const char* mode : {"wl", "wb", "w8"}) {
    EXPECT_THAT(rgb(8, SAMPLEFORMAT_UINT, stored(1, {1, 2, 3}), mode), ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(rgb(12, SAMPLEFORMAT_UINT, stored(1, {0xFF, 0xF0, 1, 0, 0}), mode), ElementsAre(65535, 16, 0, 65535));
    EXPECT_THAT(rgb(16, SAMPLEFORMAT_UINT, stored(2, {1, 2, 258}), mode), ElementsAre(1, 2, 258, 65535));
    EXPECT_THAT(rgb(16, SAMPLEFORMAT_INT, stored(2, {1, -2, 3}), mode), ElementsAre(1, -2, 3));
    EXPECT_THAT(rgb(16, SAMPLEFORMAT_IEEEFP, stored(2, {0x3C00, 0xC000, 0}), mode), ElementsAre(1, -2, 0));
    EXPECT_THAT(rgb(32, SAMPLEFORMAT_UINT, stored(4, {1, 2, 0xF0000001}), mode), ElementsAre(1, 2, 0xF0000001));
    EXPECT_THAT(rgb(32, SAMPLEFORMAT_IEEEFP, stored(4, {0x3F000000, 0, 0}), mode), ElementsAre(0.5, 0, 0));
  }
  EXPECT_THAT(error_of([&] { rgb(64, SAMPLEFORMAT_IEEEFP, std::string(24, 0), "w"); }), HasSubstr("64-bit floats"));
  EXPECT_THAT(decode_error(tiff_file({{1, 1, 4, 8, PHOTOMETRIC_SEPARATED}})), HasSubstr("a CMYK TIFF, which is not"));
  EXPECT_THAT(reds_in(tiff_file({{3, 1, 1, 1, PHOTOMETRIC_MINISWHITE, with_tag(TIFFTAG_ROWSPERSTRIP, 1), {"\xA0"}}})),
              ElementsAre(0, 255, 0));
}

TEST(Tiff, APaletteKeepsItsLowBytesIfTheyMeanAnything) {
  const auto reds = [](std::uint16_t entry) {
    const std::array<std::uint16_t, 2> map{0, entry};
    return reds_in(tiff_file(
        {{2, 1, 1, 1, PHOTOMETRIC_PALETTE, with_tag(TIFFTAG_COLORMAP, map.data(), map.data(), map.data()), {"\x80"}}}));
  };
  EXPECT_THAT(reds(0x4040), ElementsAre(0x40, 0));
  EXPECT_THAT(reds(0x4000), ElementsAre(0x40, 0));
  EXPECT_THAT(reds(0x4001), ElementsAre(0x4001, 0));
}

TEST(Tiff, TilesAndPlanesMeetInTheirPlaces) {
  TiffSample sample{20,
                    18,
                    3,
                    8,
                    PHOTOMETRIC_RGB,
                    [](TIFF* tiff) {
                      TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE);
                      TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
                      TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
                      TIFFSetField(tiff, TIFFTAG_TILELENGTH, 16);
                    },
                    {}};
  for (char tile = 0; tile < 12; ++tile) sample.blocks.emplace_back(256, tile).at(17) = 99;
  const std::vector<double> numbers = numbers_in(tiff_file({sample}));
  const auto pixel = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
    return std::vector(numbers.begin() + 4 * (20 * y + x), numbers.begin() + 4 * (20 * y + x + 1));
  };
  EXPECT_THAT(pixel(15, 15), ElementsAre(0, 4, 8, 255));
  EXPECT_THAT(pixel(16, 0), ElementsAre(1, 5, 9, 255));
  EXPECT_THAT(pixel(19, 17), ElementsAre(3, 7, 11, 255));
  EXPECT_THAT(pixel(17, 17), ElementsAre(99, 99, 99, 255));
  expect_cuts_are_refused(tiff_file({sample}));
}

TEST(Tiff, TheLastStripMayHoldRowsPastTheImage) {
  const TiffSample sample{3,
                          2,
                          1,
                          8,
                          PHOTOMETRIC_MINISBLACK,
                          [](TIFF* tiff) {
                            TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
                            TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 100);
                          },
                          {std::string(300, 7)}};
  EXPECT_THAT(reds_in(tiff_file({sample})), ElementsAre(7, 7, 7, 7, 7, 7));
}

TEST(Tiff, PagesAndExtraSamplesAreParts) {
  const std::array<std::uint16_t, 2> meanings{EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_ASSOCALPHA};
  const std::string file = tiff_file({{.tags = with_tag(TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE)},
                                      {1,
                                       1,
                                       3,
                                       8,
                                       PHOTOMETRIC_MINISBLACK,
                                       with_tag(TIFFTAG_EXTRASAMPLES, 2, meanings.data()),
                                       {stored(1, {7, 8, 9})}}});
  EXPECT_THAT(numbers_in(file, 1), ElementsAre(7, 7, 7, 9));
  EXPECT_THAT(numbers_in(file, 2), ElementsAre(8));
  EXPECT_EQ(ImageReader(file, "a.tif").parts().at(2).name, "page 2, extra samples");
  EXPECT_EQ(layout_in(file).name, "page 2");  // The first is a preview.
  EXPECT_TRUE(layout_in(file).premultiplied);
  EXPECT_EQ(layout_in(tiff_file({{.tags = with_tag(TIFFTAG_ICCPROFILE, 3, "abc")}})).tags.space,
            "ICC profile 352441c2");
}

}  // namespace
}  // namespace lux
