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

TEST_F(Compare, AForeignProfileAgreesOnlyWithItselfOrNoTags) {
  const auto with_profile = [&](std::uint8_t fill) {
    const std::string profile = zlib_compress(std::vector<std::uint8_t>(200, fill));
    return png(grey(188), 8, png::make_chunk("iCCP", std::string("icc\0\0", 5) + profile));
  };
  const auto why = [&](const Path& other) { return summarize(compare_files(with_profile(1), other)); };
  EXPECT_TRUE(compare_files(with_profile(1), with_profile(1)).same());
  EXPECT_TRUE(compare_files(with_profile(1), png(grey(188))).same());
  EXPECT_THAT(why(with_profile(2)), HasSubstr("colour spaces differ"));
  EXPECT_THAT(why(png(grey(188), 8, png::make_chunk("sRGB", "\1"))), HasSubstr("colour spaces differ"));
  EXPECT_THAT(why(png(grey(188), 8, png::make_chunk("gAMA", std::string("\0\x01\x86\xA0", 4)))),
              HasSubstr("colour spaces differ"));
  EXPECT_THAT(error_of([&] { compare_files(with_profile(1), exr({{{"Y", 0.5F}}}), {.ulps = 0}); }),
              HasSubstr("into light"));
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
