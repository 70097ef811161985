#include <ImfStandardAttributes.h>

#include "luxprobe/compare/pairs_test.h"

namespace lux {
namespace {

using testing::HasSubstr;

TEST_F(Compare, ScalesAndTurnsTheTestImage) {
  EXPECT_TRUE(compare(grey(100), grey(50), {.scale = 2}).same());
  EXPECT_TRUE(compare(noise, [](int x, int y) { return noise(x, 39 - y); }, {.upside_down = true}).same());
  const auto shifted_down = [&](int rows) { return exr({{{"Y", 1}}}, 0, rows); };
  EXPECT_TRUE(compare_files(shifted_down(3), shifted_down(-3), {.upside_down = true}).same());
  EXPECT_FALSE(compare_files(shifted_down(3), shifted_down(3), {.upside_down = true}).same());
  width = height = 130;  // Large enough for the shortcut for equal bytes, which must not be taken.
  const Path file = png(noise);
  EXPECT_TRUE(compare_files(file, file).same());
  EXPECT_FALSE(compare_files(file, file, {.scale = 2}).same());
  EXPECT_FALSE(compare_files(file, file, {.upside_down = true}).same());
}

TEST_F(Compare, LayoutsAndTagsMustAgree) {
  const ImageTolerances loose{.max_pixels = PixelBudget{100, true}};
  const auto why = [&](const Path& a, const Path& b) {
    return compare_files(a, b, loose).same() ? "" : summarize(compare_files(a, b, loose));
  };
  const Path plain = exr({{{"Y", 1}}});
  EXPECT_EQ(why(plain, exr({{{"R", 1}, {"G", 1}, {"B", 1}, {"A", 1}}})), "");
  EXPECT_THAT(why(plain, exr({{{"Y", 1}}}, 1)), HasSubstr("data windows differ"));
  EXPECT_THAT(why(plain, exr({{{"Y", 1}, {"Z", 1}}})), HasSubstr("channels differ"));
  EXPECT_THAT(why(plain, exr({{{"Y", 1}}, {{"Z", 1}}})), HasSubstr("parts differ"));

  const Path linear = png(grey(9), 8, png::make_chunk("gAMA", std::string("\0\x01\x86\xA0", 4)));
  EXPECT_EQ(why(linear, png(grey(9))), "");
  EXPECT_THAT(why(linear, png(grey(9), 8, png::make_chunk("sRGB", "\1"))), HasSubstr("gamma tags differ"));
  EXPECT_THAT(error_of([&] { why(linear, png(grey(9), 8, png::make_chunk("acTL", "12345678"))); }),
              HasSubstr("animated"));

  std::swap(width, height);
  EXPECT_THAT(why(linear, png(grey(9))), HasSubstr("50x40 in the reference, 40x50 in the test"));
  const Path cut = folder.write("cut", read_text(png(noise)).substr(0, 999));
  EXPECT_THAT(error_of([&] { why(linear, cut); }), HasSubstr("truncated"));
}

TEST_F(Compare, AForeignProfileAgreesOnlyWithItself) {
  const auto with_profile = [&](std::uint8_t fill) {
    const std::string profile = zlib_compress(std::vector<std::uint8_t>(200, fill));
    return png(grey(188), 8, png::make_chunk("iCCP", std::string("icc\0\0", 5) + profile));
  };
  const auto why = [&](const Path& other) { return summarize(compare_files(with_profile(1), other)); };
  EXPECT_TRUE(compare_files(with_profile(1), with_profile(1)).same());
  EXPECT_THAT(why(png(grey(188))), HasSubstr("colour spaces differ"));
  EXPECT_THAT(why(with_profile(2)), HasSubstr("colour spaces differ"));
  EXPECT_THAT(why(png(grey(188), 8, png::make_chunk("sRGB", "\1"))), HasSubstr("colour spaces differ"));
  EXPECT_THAT(why(png(grey(188), 8, png::make_chunk("gAMA", std::string("\0\x01\x86\xA0", 4)))),
              HasSubstr("colour spaces differ"));
  EXPECT_THAT(error_of([&] { compare_files(with_profile(1), exr({{{"Y", 0.5F}}}), {.ulps = 0}); }),
              HasSubstr("into light"));
}

TEST_F(Compare, CodePointsCountAgainstAnUntaggedFileUnlessTheySaySrgb) {
  const auto tagged = [&](const std::string& chunks) { return png(grey(9), 8, chunks); };
  const std::string pq = png::make_chunk("cICP", std::string("\x09\x10\0\1", 4));
  EXPECT_FALSE(compare_files(tagged(""), tagged(pq)).same());
  EXPECT_FALSE(compare_files(tagged(pq), tagged(pq + png::make_chunk("cLLI", "12345678"))).same());
  EXPECT_TRUE(compare_files(tagged(""), tagged(png::make_chunk("cICP", std::string("\1\x0D\0\1", 4)))).same());
  const auto density = [&](const char* x_and_y) { return tagged(png::make_chunk("pHYs", x_and_y)); };
  EXPECT_TRUE(compare_files(density("111111110"), density("222222220")).same());
  EXPECT_FALSE(compare_files(density("111111110"), density("111122220")).same());
}

TEST_F(Compare, AnExrThatSaysNothingIsRec709AtOneNitOnSquarePixels) {
  const Path plain = exr({{{"Y", 1}}});
  const auto why = [&](const char* name, const Imf::Attribute& attribute) {
    add_attributes = [&](Imf::Header& header) { header.insert(name, attribute); };
    const ImageComparison comparison = compare_files(plain, exr({{{"Y", 1}}}));
    return comparison.same() ? "" : summarize(comparison);
  };
  EXPECT_EQ(why("chromaticities", Imf::ChromaticitiesAttribute(Imf::Chromaticities())), "");
  EXPECT_EQ(why("colorInteropID", Imf::StringAttribute("lin_rec709_scene")), "");
  EXPECT_EQ(why("whiteLuminance", Imf::FloatAttribute(1)), "");
  EXPECT_THAT(why("chromaticities", Imf::ChromaticitiesAttribute({{1, 0}, {0, 1}, {0, 0}, {0.3F, 0.3F}})),
              HasSubstr("chromaticities differ"));
  EXPECT_THAT(why("colorInteropID", Imf::StringAttribute("lin_ap0_scene")), HasSubstr("chromaticities differ"));
  EXPECT_THAT(why("colorInteropID", Imf::StringAttribute("data")), HasSubstr("colorInteropID data"));
  EXPECT_THAT(why("whiteLuminance", Imf::FloatAttribute(100)), HasSubstr("white luminances differ"));
  EXPECT_THAT(why("adoptedNeutral", Imf::V2fAttribute({0.4F, 0.4F})), HasSubstr("adopted neutrals differ"));
  EXPECT_THAT(why("pixelAspectRatio", Imf::FloatAttribute(2)), HasSubstr("pixel aspects differ"));
}

TEST_F(Compare, StraightAlphaMeetsPremultipliedLight) {
  const Path straight = png(flat({188, 188, 188, 51}));  // Light of 0.503, a fifth opaque.
  const Path premultiplied = exr({{{"Y", 0.1006F}, {"A", 0.2F}}});
  EXPECT_TRUE(compare_files(straight, premultiplied, {.ulps = 0}).same());
  EXPECT_TRUE(compare_files(premultiplied, straight, {.max_flip = 0.01}).same());
  EXPECT_FALSE(compare_files(png(flat({189, 189, 189, 51})), premultiplied, {.ulps = 0}).same());
  EXPECT_FALSE(compare_files(straight, exr({{{"Y", 0.503F}, {"A", 0.2F}}}), {.absolute = 0.1}).same());
}

TEST_F(Compare, StraightAlphaMeetsPremultipliedCodes) {
  width = height = 1;
  const auto premultiplied_tga = [&](const std::string& bgra) {
    const std::string header("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08", 18);
    const std::string footer("\x16\0\0\0\0\0\0\0TRUEVISION-XFILE.\0", 26);
    return folder.write("a.tga", header + bgra + std::string(494, '\0') + '\4' + footer);
  };
  EXPECT_TRUE(compare_files(png(flat({188, 188, 188, 51})), premultiplied_tga("\x26\x26\x26\x33")).same());
  EXPECT_FALSE(compare_files(png(flat({38, 38, 38, 51})), premultiplied_tga("\x26\x26\x26\x33")).same());
  // 38 / 51 is light of 0.515.
  EXPECT_TRUE(
      compare_files(exr({{{"Y", 0.103F}, {"A", 0.2F}}}), premultiplied_tga("\x26\x26\x26\x33"), {.ulps = 0}).same());
}

TEST_F(Compare, ChannelsAndParts) {
  const Path reference = exr({{{"Y", 1}}, {{"Z", 1}}});
  EXPECT_EQ(compare_files(reference, exr({{{"Y", 1}}, {{"Z", 2}}})).part, "part2");
  EXPECT_TRUE(compare_files(reference, exr({{{"Y", 1}, {"id", 3}}}), {.channels = {"Y"}}).same());
  EXPECT_FALSE(compare_files(exr({{{"Y", 1}}}), exr({{{"Y", 1}, {"A", 0.5F}}})).same());
  EXPECT_TRUE(compare(grey(9), flat({9, 9, 9, 0}), {.channels = {"R", "G", "B"}}).same());
  EXPECT_THAT(error_of([&] { compare(noise, noise, {.channels = {"R", "g"}}); }), HasSubstr("a channel 'g'"));
}

TEST_F(Compare, CodesMeetFloatsInLinearLight) {
  const Path half_light = exr({{{"Y", 0.5F}}});
  const ImageComparison result = compare_files(png(grey(188)), half_light, {.absolute = 0.003});
  EXPECT_TRUE(result.same());
  EXPECT_THAT(explain(result)[0], HasSubstr("linear light"));
  EXPECT_TRUE(compare_files(half_light, png(grey(188)), {.ulps = 0}).same());
  EXPECT_FALSE(compare_files(half_light, png(grey(189)), {.ulps = 0}).same());
}

}  // namespace
}  // namespace lux
