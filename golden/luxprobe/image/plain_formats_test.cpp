// BMP, TGA, Radiance and Netpbm. The files and their values are written out from the specifications.
#include "luxprobe/image/files_test.h"
#include "luxprobe/image/formats.h"

namespace lux {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string bmp_file(const std::string& header, const std::string& table, const std::string& pixels) {
  const auto start = static_cast<std::int64_t>(18 + header.size() + table.size());
  return "BM" + stored(4, {start + std::ssize(pixels), 0, start, std::ssize(header) + 4}) + header + table + pixels;
}

std::string bmp_header(int width, int height, int bits, int compression) {
  return stored(4, {width, height}) + stored(2, {1, bits}) + stored(4, {compression, 0, 0, 0, 0, 0});
}

TEST(Bmp, Os2HasAPaletteOfThreeBytes) {
  const std::string file = bmp_file(stored(2, {2, 1, 1, 1}), stored(3, {0xFF0000, 0x0000FF}), stored(4, {0x40}));
  EXPECT_THAT(numbers_in(file), ElementsAre(255, 0, 0, 255, 0, 0, 255, 255));
  expect_cuts_are_refused(file, 3);
}

TEST(Bmp, RowsRunUpUnlessTheHeightIsNegative) {
  const std::string pixels = stored(4, {0x010000, 0x020000});
  EXPECT_THAT(reds_in(bmp_file(bmp_header(1, 2, 24, 0), "", pixels)), ElementsAre(2, 1));
  EXPECT_THAT(reds_in(bmp_file(bmp_header(1, -2, 24, 0), "", pixels)), ElementsAre(1, 2));
}

TEST(Bmp, RunsLiteralsAndSkips) {
  const std::string palette = stored(4, {0x0A0000, 0x0B0000, 0x0C0000});
  const std::string rle8 =
      bmp_file(bmp_header(4, 2, 8, 1), palette, stored(1, {1, 2, 0, 3, 0, 1, 2, 0, 0, 0, 0, 2, 2, 0, 2, 1, 0, 1}));
  EXPECT_THAT(reds_in(rle8), ElementsAre(0, 0, 11, 11, 12, 10, 11, 12));
  EXPECT_EQ(numbers_in(rle8)[3], 0);  // What is skipped is transparent.
  expect_cuts_are_refused(rle8);
  EXPECT_THAT(reds_in(bmp_file(bmp_header(6, 1, 4, 2), palette, stored(1, {3, 0x12, 0, 3, 0x20, 0x10, 0, 1}))),
              ElementsAre(11, 12, 11, 12, 10, 11));
  EXPECT_THAT(decode_error(bmp_file(bmp_header(1, 1, 8, 1), palette, stored(1, {1, 3, 0, 1}))), HasSubstr("palette"));
}

TEST(Bmp, BitFieldsOfAnyWidth) {
  const std::string one_bit_alpha =
      bmp_file(bmp_header(2, 1, 16, 3) + stored(4, {0x7C00, 0x3E0, 0x1F, 0x8000}), "", stored(2, {0xFC00, 0x0010}));
  EXPECT_THAT(numbers_in(one_bit_alpha), ElementsAre(255, 0, 0, 255, 0, 0, 132, 0));
  expect_cuts_are_refused(one_bit_alpha);
  EXPECT_THAT(
      numbers_in(bmp_file(bmp_header(1, 1, 32, 3), stored(4, {0x3FF00000, 0xFFC00, 0x3FF}), stored(4, {0x3FF00001}))),
      ElementsAre(65535, 0, 64, 65535));
  const auto alpha_of = [](std::int64_t pixel) {
    return numbers_in(bmp_file(bmp_header(1, 1, 32, 0), "", stored(4, {pixel})))[3];
  };
  EXPECT_EQ(alpha_of(0x00FFFFFF), 255);
  EXPECT_EQ(alpha_of(0x07FFFFFF), 7);
  EXPECT_THAT(decode_error(bmp_file(bmp_header(1, 1, 0, 5), "", "")), HasSubstr("wraps a JPEG or PNG, which is not"));
}

std::string tga_file(int type, int width, int height, int bits, int descriptor, const std::string& pixels) {
  return stored(1, {0, 0, type, 0, 0, 0, 0, 0}) + stored(2, {0, 0, width, height}) + stored(1, {bits, descriptor}) +
         pixels;
}

TEST(Tga, StartsInAnyCorner) {
  const auto shown = [](int origin) {
    return reds_in(tga_file(3, 3, 2, 8, origin << 4, stored(1, {1, 2, 3, 4, 5, 6})));
  };
  EXPECT_THAT(shown(0), ElementsAre(4, 5, 6, 1, 2, 3));
  EXPECT_THAT(shown(1), ElementsAre(6, 5, 4, 3, 2, 1));
  EXPECT_THAT(shown(2), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(shown(3), ElementsAre(3, 2, 1, 6, 5, 4));
}

TEST(Tga, AlphaRunsAndMaps) {
  const std::string pixels = stored(2, {0xFC00, 0x7C00});
  EXPECT_THAT(numbers_in(tga_file(2, 2, 1, 16, 1, pixels)), ElementsAre(255, 0, 0, 255, 255, 0, 0, 0));
  EXPECT_THAT(numbers_in(tga_file(2, 2, 1, 16, 0, pixels)), ElementsAre(255, 0, 0, 255, 255, 0, 0, 255));

  std::string mapped = tga_file(9, 2, 2, 8, 0x20, stored(3, {0x0A0000, 0x0B0000}) + stored(1, {0x82, 6, 0, 5}));
  mapped.replace(1, 7, stored(1, {1, 9, 5, 0, 2, 0, 24}));  // Two entries, from index 5 on.
  EXPECT_THAT(reds_in(mapped), ElementsAre(11, 11, 11, 10));
  expect_cuts_are_refused(mapped);

  std::string area(495, '\0');
  area.replace(474, 8, stored(2, {2, 1, 10, 10}));
  area.back() = 4;
  const ImageLayout layout =
      layout_in(tga_file(2, 2, 1, 16, 1, pixels) + area + stored(4, {22, 0}) + "TRUEVISION-XFILE.\0"s);
  EXPECT_TRUE(layout.premultiplied);
  EXPECT_EQ(layout.pixel_aspect, 2);
  EXPECT_EQ(layout.tags.gamma, 1);
  area.back() = 0;
  const std::string no_alpha =
      tga_file(2, 1, 1, 32, 8, stored(4, {0})) + area + stored(4, {22, 0}) + "TRUEVISION-XFILE.\0"s;
  EXPECT_THAT(numbers_in(no_alpha), ElementsAre(0, 0, 0, 255));
}

// Red is the mantissa itself at this exponent.
std::string rgbe_reds(std::initializer_list<int> reds) {
  std::string pixels;
  for (const int red : reds) pixels += stored(1, {red, 128, 64, 136});
  return pixels;
}

TEST(Radiance, ExposuresMultiplyAndAreUndone) {
  const std::string file =
      "#?RADIANCE\nEXPOSURE=2\nCOLORCORR=1 2 4\nEXPOSURE= 2e0\nPIXASPECT=0.5\n"
      "PRIMARIES=0.7 0.3 0.2 0.8 0.1 0.05 0.31 0.33\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" +
      rgbe_reds({8});
  EXPECT_THAT(numbers_in(file), ElementsAre(2, 16, 4));
  EXPECT_EQ(layout_in(file).pixel_aspect, 2);
  EXPECT_THAT(layout_in(file).tags.primaries(), ElementsAre(0.31, 0.33, 0.7, 0.3, 0.2, 0.8, 0.1, 0.05));
  expect_cuts_are_refused(file);
  EXPECT_THAT(decode_error("#?RADIANCE\nEXPOSURE=0,5\n\n"), HasSubstr("its EXPOSURE is '0,5'"));
}

TEST(Radiance, EveryScanOrderAndBothCodings) {
  const std::string sizes[] = {"-Y 2 +X 3", "-Y 2 -X 3", "+Y 2 -X 3", "+Y 2 +X 3",
                               "+X 2 -Y 3", "-X 2 -Y 3", "-X 2 +Y 3", "+X 2 +Y 3"};
  for (std::size_t i = 0; i < std::size(sizes); ++i) {
    EXPECT_EQ(reds_in("#?RGBE\n\n" + sizes[i] + "\n" + rgbe_reds({1, 2, 3, 4, 5, 6})), shown_by_orientation[i]);
  }
  const std::string start = "#?RADIANCE\n\n-Y 1 +X 8\n";
  const std::string by_pixel = start + rgbe_reds({7}) + stored(1, {1, 1, 1, 5}) + rgbe_reds({8, 9});
  const std::string by_component = start + stored(1, {2, 2, 0, 8, 134, 7, 2, 8, 9, 136, 128, 136, 64, 136, 136});
  EXPECT_THAT(reds_in(by_pixel), ElementsAre(7, 7, 7, 7, 7, 7, 8, 9));
  EXPECT_EQ(numbers_in(by_component), numbers_in(by_pixel));
  expect_cuts_are_refused(by_pixel);
  expect_cuts_are_refused(by_component);
}

TEST(Netpbm, EveryKindGivesThePicture) {
  const std::string white_then_black[] = {
      "P1 2 1 01",
      "P4 2 1\n\x40",
      "P2\n# a comment\n2 1 15\n15 0\n",
      "P5 2 1 65535\n\xFF\xFF\0\0"s,
      "\xEF\xBB\xBFP3\r\n2\t1\r\n3#max\r\n3 3 3  0 0 0\r\n",
      "P6 2 1 255\n\xFF\xFF\xFF\0\0\0"s,
      "P5\r\n2 1\r\n255\r\n\xFF\0"s,
      "P7\nWIDTH 2\nHEIGHT 1\nDEPTH 1\nMAXVAL 1\nTUPLTYPE BLACKANDWHITE \nENDHDR \n\1\0"s};
  for (const std::string& file : white_then_black) {
    EXPECT_THAT(to_rgba(decode_image(file, "a.pnm")), ElementsAre(1, 1, 1, 1, 0, 0, 0, 1)) << file;
  }
  const std::string pam = "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 1023\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n\3\xFF\0\1"s;
  EXPECT_THAT(numbers_in(pam), ElementsAre(65535, 65535, 65535, 64));
  expect_cuts_are_refused(pam);
  EXPECT_THAT(numbers_in("P5 1 1 255\n\1P5 1 1 255\n\2", 1), ElementsAre(2, 2, 2, 255));
}

TEST(Netpbm, FloatsRunUpInEitherByteOrder) {
  EXPECT_THAT(numbers_in("Pf\n1 2\n-1.0\n" + stored(4, {0x3F800000, 0x40000000})), ElementsAre(2, 1));
  const std::string big = "PF\n1 1\n4\n" + stored(4, {0x803F, 0x40, 0x4040});
  EXPECT_THAT(numbers_in(big), ElementsAre(1, 2, 3));
  EXPECT_EQ(layout_in(big).tags.white_luminance, 4);
  expect_cuts_are_refused(big);
}

TEST(Netpbm, NamesWhatIsWrong) {
  const std::pair<std::string, const char*> faults[] = {
      {"P2 1 1 9 10", "10, above its maximum of 9"},
      {"P2 1 1 9 1 2", "more pixels"},
      {"P5 1 1 255\nab", "more pixels"},
      {"P5 1 1 0\na", "maximum value is 0"},
      {"P5 2 1 255\r\na\r\n", "line endings"},
      {"Pf 1 1 -1,0\nabcd", "its scale is '-1,0'"},
      {"P5 99999 99999 255\n", "past the limit"},
      {"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE CMYK\nENDHDR\nabcd", "'CMYK', which is not supported"}};
  for (const auto& [file, message] : faults) EXPECT_THAT(decode_error(file), HasSubstr(message));
}

TEST(Formats, ThoseThatAreNotReadAreNamedAndOtherFilesAreNone) {
  EXPECT_THAT(decode_error("8BPS\0\1"s), HasSubstr("in the Photoshop format, which is not supported"));
  EXPECT_THAT(decode_error("SDPX\0\0"s), HasSubstr("DPX"));
  EXPECT_THAT(error_of([] { decode_image("anything", "old.RLA"); }), HasSubstr("RLA"));
  for (const std::string& other : {"BMW sales in 2026"s, "P1 bugs: 3"s, "<!DOCTYPE html><svg/>"s,
                                   stored(2, {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7})}) {
    EXPECT_EQ(format_by_content(other), nullptr) << other;
  }
  EXPECT_EQ(format_by_name("a.t"), nullptr);
}

}  // namespace
}  // namespace lux
