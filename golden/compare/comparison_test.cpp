// Each metric is held from both sides: a change just inside its limit passes, and one just outside fails.
#include "luxprobe/compare/comparison.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <gmock/gmock.h>
#include <half.h>

#include <cmath>
#include <map>
#include <numbers>

#include "luxprobe/image/color.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Color = std::array<int, 4>;
using Paint = std::function<Color(int x, int y)>;

Paint flat(Color color) {
  return [color](int /*x*/, int /*y*/) { return color; };
}

Paint grey(int code) { return flat({code, code, code, 255}); }

Paint with_box(const Paint& paint, PixelBox box, Color color) {
  return [=](int x, int y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height ? color : paint(x, y);
  };
}

Color noise(int x, int y) {
  const unsigned bits =
      (static_cast<unsigned>(x * 977 + y * y * 131) ^ 0x5BD1U) * static_cast<unsigned>(x + 7 * y + 99) * 2654435761U;
  return {static_cast<int>(bits >> 24), static_cast<int>(bits >> 16 & 255), static_cast<int>(bits >> 8 & 255), 255};
}

RgbImage light(float value) { return {16, 16, std::vector<float>(3 * 16 * 16, value)}; }

RgbImage with_sample(RgbImage image, float value) {
  image.values[3 * (16 * 2 + 5) + 1] = value;  // Green at 5,2.
  return image;
}

bool agree(float reference, float test, const ImageTolerances& tolerances) {
  return compare_images(light(reference), with_sample(light(reference), test), tolerances).same();
}

class Compare : public testing::Test {
 protected:
  // At 16 bits, each code is repeated in both bytes, plus `low_byte`.
  Path png(const Paint& paint, int depth = 8, const std::string& chunks = "", int low_byte = 0) {
    std::vector<std::uint8_t> rows;
    for (int y = 0; y < height; ++y) {
      rows.push_back(0);
      for (int x = 0; x < width; ++x) {
        for (const int code : paint(x, y)) {
          rows.push_back(static_cast<std::uint8_t>(code));
          if (depth == 16) rows.push_back(static_cast<std::uint8_t>(code == 255 ? code : code + low_byte));
        }
      }
    }
    const auto byte = [](int value) { return static_cast<char>(value); };
    const std::string header{
        0, 0, byte(width >> 8), byte(width), 0, 0, byte(height >> 8), byte(height), byte(depth), 6, 0, 0, 0};
    return folder.write(std::to_string(++files), std::string(png_signature) + png::make_chunk("IHDR", header) + chunks +
                                                     png::make_chunk("IDAT", zlib_compress(rows)) +
                                                     png::make_chunk("IEND", ""));
  }

  // Flat parts of halves, each a value for each channel.
  Path exr(const std::vector<std::map<std::string, float>>& parts, int left = 0, int top = 0) {
    std::vector<Imf::Header> headers;
    for (const auto& channels : parts) {
      Imf::Header& header =
          headers.emplace_back(width, height, Imath::Box2i({left, top}, {left + width - 1, top + height - 1}));
      header.setName("part" + std::to_string(headers.size()));
      header.setType(Imf::SCANLINEIMAGE);
      for (const auto& [name, value] : channels) header.channels().insert(name, Imf::Channel(Imf::HALF));
    }
    Path file = folder / std::to_string(++files);
    Imf::MultiPartOutputFile output(file.c_str(), headers.data(), static_cast<int>(headers.size()));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      std::map<std::string, std::vector<Imath::half>> rows;
      Imf::FrameBuffer frame;
      for (const auto& [name, value] : parts[i]) {
        rows[name].assign(static_cast<std::size_t>(left) + static_cast<std::size_t>(width), value);
        frame.insert(name, Imf::Slice(Imf::HALF, reinterpret_cast<char*>(rows[name].data()), sizeof(Imath::half), 0));
      }
      Imf::OutputPart part(output, static_cast<int>(i));
      part.setFrameBuffer(frame);
      part.writePixels(height);
    }
    return file;
  }

  // 8-bit files take a quick path and 16-bit files the general one, so every case runs through both.
  ImageComparison compare(const Paint& reference, const Paint& test, const ImageTolerances& tolerances = {}) {
    ImageComparison quick = compare_files(png(reference), png(test), tolerances);
    const ImageComparison general = compare_files(png(reference), png(test, 16), tolerances);
    EXPECT_EQ(quick.same(), general.same());
    EXPECT_EQ(quick.differing_pixels, general.differing_pixels);
    EXPECT_EQ(quick.excused_pixels, general.excused_pixels);
    EXPECT_EQ(quick.regions, general.regions);
    EXPECT_NEAR(quick.rmse, general.rmse, 1e-12);
    return quick;
  }

  ScratchDir folder;
  int files = 0;
  int width = 50;
  int height = 40;
};

TEST_F(Compare, ByDefaultAnyStoredChangeDiffers) {
  EXPECT_TRUE(compare(noise, noise).same());
  EXPECT_EQ(compare(grey(9), with_box(grey(9), {49, 39, 1, 1}, {9, 9, 10, 255})).differing_pixels, 1);
  EXPECT_FALSE(compare(flat({1, 1, 1, 0}), flat({2, 1, 1, 0})).same());
  EXPECT_FALSE(compare_files(png(grey(9), 16), png(grey(9), 16, "", 1)).same());
  EXPECT_FALSE(agree(1, std::nextafter(1.0F, 2.0F), {}));
  EXPECT_FALSE(agree(0, 1e-45F, {}));
}

TEST_F(Compare, StreamsLargeImagesAndFindsEachRegion) {
  width = 1100;
  height = 130;
  const Paint changed =
      with_box(with_box(with_box(grey(9), {500, 10, 30, 100}, {20, 9, 9, 255}), {530, 109, 90, 2}, {20, 9, 9, 255}),
               {1099, 129, 1, 1}, {9, 90, 9, 255});
  const ImageComparison result = compare(grey(9), changed);
  EXPECT_EQ(result.differing_pixels, 3000 + 180 + 1);
  EXPECT_THAT(result.regions, ElementsAre(PixelBox{500, 10, 120, 101}, PixelBox{1099, 129, 1, 1}));
  EXPECT_THAT(explain(result)[0],
              HasSubstr("1099,129 (R, G, B, A of 255): reference 9, 9, 9, 255; test 9, 90, 9, 255"));
  EXPECT_DOUBLE_EQ(result.max_error, 81 / 255.0);
}

TEST_F(Compare, AbsoluteTolerance) {
  const Paint ramp = [](int x, int y) { return Color{x + 5 * y, 0, 0, 255}; };
  const auto raised = [&](int by) { return [=](int x, int y) { return Color{ramp(x, y)[0] + by, 0, 0, 255}; }; };
  EXPECT_TRUE(compare(ramp, raised(2), {.absolute = 2 / 255.0}).same());
  EXPECT_EQ(compare(ramp, raised(3), {.absolute = 2 / 255.0}).differing_pixels, 2000);
  EXPECT_EQ(compare(ramp, raised(2), {.absolute = 1.999 / 255}).differing_pixels, 2000);
  EXPECT_TRUE(agree(100, 100.5F, {.absolute = 0.5}));
  EXPECT_FALSE(agree(100, 100.50001F, {.absolute = 0.5}));
}

TEST_F(Compare, RelativeToleranceIsOfTheReference) {
  EXPECT_TRUE(agree(-8, -10, {.relative = 0.25}));
  EXPECT_FALSE(agree(-8, -10.000001F, {.relative = 0.25}));
  EXPECT_FALSE(agree(0, 1e-30F, {.relative = 1}));
  EXPECT_TRUE(agree(0, 1e-30F, {.absolute = 1e-6, .relative = 1}));
  EXPECT_TRUE(compare(grey(100), grey(110), {.relative = 0.1}).same());
  EXPECT_FALSE(compare(grey(100), grey(111), {.relative = 0.1}).same());
}

TEST_F(Compare, UlpsAreThoseOfTheCoarserType) {
  EXPECT_TRUE(agree(1 - 0x1p-24F, 1 + 0x1p-23F, {.ulps = 2}));
  EXPECT_FALSE(agree(1 - 0x1p-24F, 1 + 0x1p-22F, {.ulps = 2}));
  EXPECT_TRUE(agree(-0x1p-149F, 0x1p-149F, {.ulps = 2}));
  EXPECT_FALSE(agree(-0x1p-149F, 0x1p-149F, {.ulps = 1}));
  EXPECT_TRUE(agree(0x1p-126F - 0x1p-149F, 0x1p-126F + 0x1p-149F, {.ulps = 2}));
  EXPECT_FALSE(agree(0x1p-126F - 0x1p-149F, 0x1p-126F + 0x1p-149F, {.ulps = 1}));
  EXPECT_TRUE(compare(grey(9), grey(11), {.ulps = 2}).same());
  EXPECT_FALSE(compare(grey(9), grey(12), {.ulps = 2}).same());

  width = height = 16;
  const auto half_agrees_with = [&](float value) {
    write_exr(folder / "float", light(value));
    return compare_files(exr({{{"Y", 1}}}), folder / "float", {.ulps = 1}).same();
  };
  EXPECT_TRUE(half_agrees_with(1 + 1.4F / 1024));
  EXPECT_FALSE(half_agrees_with(1 + 1.5F / 1024));  // A tie rounds to the even half.
}

TEST_F(Compare, NoToleranceCoversNanOrInfinity) {
  const ImageTolerances loose{.absolute = 1e300, .relative = 1e300, .ulps = 1 << 30};
  EXPECT_FALSE(agree(3e38F, INFINITY, loose));
  EXPECT_FALSE(agree(INFINITY, 1, loose));
  EXPECT_FALSE(agree(INFINITY, -INFINITY, loose));
  EXPECT_TRUE(agree(INFINITY, INFINITY, {}));
  EXPECT_FALSE(agree(NAN, NAN, loose));
  EXPECT_TRUE(agree(NAN, NAN, {.equal_nan = true}));
  EXPECT_FALSE(agree(NAN, 0, {.max_pixels = PixelBudget{9}, .equal_nan = true}));
  EXPECT_FALSE(agree(0, NAN, {.ignored_boxes = {{5, 2, 1, 1}}}));
  EXPECT_FALSE(agree(0, NAN, {.max_flip = 1}));
  const ImageComparison result = compare_images(light(0), with_sample(light(INFINITY), NAN));
  EXPECT_THAT(summarize(result), HasSubstr("NaN in 1 pixel"));
  EXPECT_EQ(result.worst_pixel->x, 5);
}

TEST_F(Compare, YiqThreshold) {
  const ImageTolerances yiq{.yiq = 0.1};
  EXPECT_TRUE(compare(grey(100), grey(126), yiq).same());
  EXPECT_FALSE(compare(grey(100), grey(127), yiq).same());
  EXPECT_TRUE(compare(grey(0), flat({0, 0, 78, 255}), yiq).same());
  EXPECT_FALSE(compare(grey(0), flat({0, 0, 79, 255}), yiq).same());
  EXPECT_EQ(compare(grey(255), flat({255, 255, 255, 0}), yiq).differing_pixels, 2000);
  EXPECT_TRUE(compare(flat({0, 0, 0, 20}), flat({255, 255, 255, 20}), yiq).same());
  EXPECT_FALSE(compare(grey(100), grey(103), {.absolute = 2 / 255.0, .yiq = 0.1}).same());
  EXPECT_FALSE(agree(2, 50, yiq));
  EXPECT_FALSE(compare_files(exr({{{"Y", 1}, {"Z", 1}}}), exr({{{"Y", 1}, {"Z", 1.01F}}}), yiq).same());
}

TEST_F(Compare, YiqOnLightIsExactAtItsThreshold) {
  // The YIQ distance of a grey step is 0.5053 times its square.
  const double step = 0.1 * std::sqrt(35215 / 0.5053) / 255;
  for (const float level : {-0.5F, 0.0F, 0.002F, 0.18F, 1.0F, 300.0F}) {
    const auto passes = [&](double share) {
      const auto raised = static_cast<float>(srgb_decode(srgb_encode(level) + share * step));
      return compare_images(light(level), light(raised), {.yiq = 0.1}).same();
    };
    for (const double gap : {0.5, 1e-2, 2e-5}) {
      EXPECT_TRUE(passes(1 - gap)) << level;
      EXPECT_FALSE(passes(1 + gap)) << level;
    }
  }
  EXPECT_FALSE(agree(0.7F, std::nextafter(0.7F, 1.0F), {.yiq = 0}));
  EXPECT_FALSE(agree(1e30F, std::nextafter(1e30F, 0.0F), {.yiq = 1}));
  EXPECT_FALSE(agree(1, INFINITY, {.yiq = 1}));
}

TEST_F(Compare, AnInfinityIsNotAntialiasing) {
  RgbImage edge = light(0);
  for (std::size_t i = 0; i < edge.values.size(); ++i) edge.values[i] = i / 3 % 16 < 5 ? 0 : i / 3 % 16 > 5 ? 1 : 0.5F;
  EXPECT_TRUE(compare_images(edge, with_sample(edge, 0.7F), {.excuse_antialiasing = true}).same());
  EXPECT_FALSE(compare_images(edge, with_sample(edge, INFINITY), {.excuse_antialiasing = true}).same());
}

TEST_F(Compare, RefusesTolerancesThatWouldJudgeNothing) {
  EXPECT_THAT(error_of([&] { compare(grey(0), grey(255), {.absolute = 2}); }), HasSubstr("write 2/255"));
  EXPECT_FALSE(compare(grey(0), grey(255), {.absolute = 0.999}).same());

  const Path lit = exr({{{"ao.R", 1}, {"beauty.R", 1}}});
  const Path dark = exr({{{"ao.R", 1}, {"beauty.R", 0}}});
  EXPECT_THAT(error_of([&] { compare_files(lit, dark, {.max_flip = 0.01}); }), HasSubstr("--channels 'ao.*'"));
  EXPECT_FALSE(compare_files(lit, dark, {.channels = {"beauty.*"}, .max_flip = 0.01}).same());
  const auto position = [&](float x) { return exr({{{"X", x}, {"Y", 1}, {"Z", 1}}}); };
  EXPECT_THAT(error_of([&] { compare_files(position(0), position(1), {.min_ssim = 0.9}); }), HasSubstr("colour"));
}

TEST_F(Compare, AntialiasingExcusesAnEdgeButNotASpeck) {
  const Paint edge = with_box(grey(0), {20, 0, 30, 40}, {255, 255, 255, 255});
  const Paint smoothed = with_box(edge, {20, 0, 1, 40}, {128, 128, 128, 255});
  const ImageComparison result =
      compare(edge, with_box(smoothed, {5, 5, 1, 1}, {128, 128, 128, 255}), {.excuse_antialiasing = true});
  EXPECT_EQ(result.excused_pixels, 40);
  EXPECT_THAT(result.regions, ElementsAre(PixelBox{5, 5, 1, 1}));
  EXPECT_TRUE(compare(edge, smoothed, {.excuse_antialiasing = true}).same());
}

TEST_F(Compare, ShiftNeedsAMatchInBothImages) {
  width = 130;
  const auto speck = [](int x, int y) { return with_box(grey(0), {x, y, 1, 1}, {255, 0, 0, 255}); };
  EXPECT_TRUE(compare(speck(63, 1), speck(65, 3), {.shift = 2}).same());
  EXPECT_TRUE(compare(speck(129, 39), speck(127, 39), {.shift = 2}).same());
  EXPECT_EQ(compare(speck(63, 1), speck(66, 1), {.shift = 2}).differing_pixels, 2);
  EXPECT_EQ(compare(speck(63, 1), speck(63, 4), {.shift = 2}).differing_pixels, 2);
  EXPECT_FALSE(compare(speck(9, 9), grey(0), {.shift = 2}).same());
  EXPECT_FALSE(compare(grey(0), speck(9, 9), {.shift = 2}).same());
}

TEST_F(Compare, PixelBudgets) {
  const Paint twenty = with_box(grey(0), {0, 0, 20, 1}, {1, 0, 0, 255});
  EXPECT_TRUE(compare(grey(0), twenty, {.max_pixels = PixelBudget{20}}).same());
  EXPECT_FALSE(compare(grey(0), twenty, {.max_pixels = PixelBudget{19}}).same());
  EXPECT_TRUE(compare(grey(0), twenty, {.max_pixels = PixelBudget{1, true}}).same());
  EXPECT_FALSE(compare(grey(0), twenty, {.max_pixels = PixelBudget{0.999, true}}).same());
  EXPECT_FALSE(compare(grey(0), twenty, {.max_pixels = PixelBudget{1, true}, .ignored_boxes = {{9, 9, 1, 1}}}).same());
}

TEST_F(Compare, BoxesAndMasksLeaveOutExactlyTheirPixels) {
  const Paint changed = with_box(grey(0), {10, 20, 5, 4}, {200, 0, 0, 255});
  const ImageComparison boxed =
      compare(grey(0), changed, {.ignored_boxes = {{10, 20, 5, 4}}, .max_flip = 0, .min_ssim = 1});
  EXPECT_TRUE(boxed.same());
  EXPECT_EQ(boxed.excused_pixels, 20);
  EXPECT_EQ(boxed.max_error, 0);
  EXPECT_EQ(compare(grey(0), changed, {.ignored_boxes = {{11, 0, 999, 23}}}).differing_pixels, 8);
  EXPECT_TRUE(compare(grey(0), changed, {.mask_file = png(changed)}).same());
  EXPECT_FALSE(compare(grey(0), changed, {.mask_file = png(grey(100))}).same());
  EXPECT_FALSE(compare(grey(0), changed, {.mask_file = png(flat({255, 255, 255, 0}))}).same());
  EXPECT_THAT(error_of([&] { compare(grey(0), changed, {.mask_file = png(grey(255))}); }),
              HasSubstr("nothing to compare"));
  EXPECT_THAT(error_of([&] { compare_images(light(0), light(0), {.mask_file = png(changed)}); }), HasSubstr("50x40"));
}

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

TEST_F(Compare, RmseAndPsnr) {
  const Paint red = flat({30, 0, 0, 255});
  const double rmse = 30 / 255.0 / std::numbers::sqrt3;
  EXPECT_TRUE(compare(grey(0), red, {.max_rmse = rmse * 1.000001}).same());
  EXPECT_FALSE(compare(grey(0), red, {.max_rmse = rmse * 0.999999}).same());
  EXPECT_TRUE(compare(grey(0), red, {.min_psnr = 23.35}).same());
  EXPECT_FALSE(compare(grey(0), red, {.min_psnr = 23.37}).same());
}

TEST_F(Compare, EveryGateMustHold) {
  EXPECT_TRUE(compare(grey(100), grey(101), {.max_flip = 0.5}).same());
  EXPECT_FALSE(compare(grey(100), grey(101), {.max_pixels = PixelBudget{5}, .max_flip = 0.5}).same());
  EXPECT_FALSE(compare(grey(100), grey(101), {.max_flip = 0.5, .min_ssim = 1}).same());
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
  const auto with_profile = [&](const std::string& name) {
    std::vector<std::uint8_t> profile(200);
    std::ranges::copy(name, profile.begin() + 140);
    return png(grey(9), 8, png::make_chunk("iCCP", std::string("icc\0\0", 5) + zlib_compress(profile)));
  };
  const Path srgb = png(grey(9), 8, png::make_chunk("sRGB", "\1"));
  EXPECT_EQ(why(srgb, with_profile("sRGB IEC61966-2.1")), "");
  EXPECT_THAT(why(srgb, with_profile("sRGB IEC61966-2.1 (Linear RGB Profile)")), HasSubstr("colour spaces differ"));
  EXPECT_THAT(error_of([&] { why(linear, png(grey(9), 8, png::make_chunk("acTL", "12345678"))); }),
              HasSubstr("animated"));

  std::swap(width, height);
  EXPECT_THAT(why(linear, png(grey(9))), HasSubstr("50x40 in the reference, 40x50 in the test"));
  const Path cut = folder.write("cut", read_text(png(noise)).substr(0, 999));
  EXPECT_THAT(error_of([&] { why(linear, cut); }), HasSubstr("truncated"));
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

TEST_F(Compare, NamesSimpleCauses) {
  const auto cause = [&](const Paint& test, const Paint& reference = noise) {
    return compare(reference, test).likely_cause;
  };
  const auto each = [](const std::function<double(double)>& change, int alpha = 255) -> Paint {
    return [=](int x, int y) {
      Color color = noise(x, y);
      for (int& code : color) code = static_cast<int>(std::lround(255 * std::min(change(code / 255.0), 1.0)));
      return Color{color[0], color[1], color[2], alpha};
    };
  };
  const auto times = [&](double factor) {
    return each([=](double code) { return srgb_encode(srgb_decode(code) * factor); });
  };
  const Paint straight = each([](double code) { return code; }, 102);
  const Paint premultiplied = each([](double code) { return code * 0.4; }, 102);

  EXPECT_THAT(cause([](int x, int y) { return noise(x, 39 - y); }), HasSubstr("flipped vertically"));
  EXPECT_THAT(cause([](int x, int y) { return noise(x - 1, y); }), HasSubstr("one pixel right"));
  EXPECT_THAT(cause([](int x, int y) { return noise(x + 1, y + 1); }), HasSubstr("one pixel up and left"));
  EXPECT_THAT(cause([](int x, int y) { return Color{noise(x, y)[2], noise(x, y)[1], noise(x, y)[0], 255}; }),
              HasSubstr("swapped"));
  EXPECT_THAT(cause(grey(0)), HasSubstr("is black"));
  EXPECT_THAT(cause(each(srgb_encode)), HasSubstr("applied twice"));
  EXPECT_THAT(cause(each(srgb_decode)), HasSubstr("not applied"));
  EXPECT_THAT(cause(times(std::numbers::pi)), HasSubstr("multiplied by pi"));
  EXPECT_THAT(cause(times(0.25 / std::numbers::pi)), HasSubstr("divided by 4 pi"));
  EXPECT_THAT(cause(premultiplied, straight), HasSubstr("test image has premultiplied"));
  EXPECT_THAT(cause(straight, premultiplied), HasSubstr("reference has premultiplied"));
  EXPECT_THAT(compare_images(light(300), light(375)).likely_cause, HasSubstr("1.25 times"));
  EXPECT_EQ(cause(with_box(noise, {0, 0, 20, 20}, {0, 0, 0, 255})), "");
  EXPECT_EQ(cause(each([](double code) { return code + 0.1; })), "");
}

TEST_F(Compare, ThePictureShowsOnePixelAndNan) {
  RgbImage test = with_sample(light(500), 501);
  test.values[3 * (16 * 3 + 5)] = NAN;
  const Path file = folder.write("diff.png", compare_images(light(500), test, {}, DiffPicture::draw).diff_png);
  const Image picture = read_image(file);
  const auto at = [&](int x, int y) {
    return Rgb8{picture.row(y)[4 * x], picture.row(y)[4 * x + 1], picture.row(y)[4 * x + 2]};
  };
  EXPECT_EQ(at(5, 2), heat_color(1));
  EXPECT_EQ(at(5, 3), not_finite_color);
  EXPECT_EQ(at(6, 2), (Rgb8{70, 70, 70}));
  EXPECT_EQ(at(9, 2), (Rgb8{255, 255, 255}));
  EXPECT_TRUE(is_diff_picture(file));
  EXPECT_FALSE(is_diff_picture(png(noise)));
  EXPECT_EQ(compare_images(light(1), light(1), {}, DiffPicture::draw).diff_png, "");
}

TEST(Tolerances, RefuseWhatCouldBeMisread) {
  const auto parse = [](const char* key, const char* value) { return parse_tolerances({{{key, value}}}); };
  EXPECT_EQ(parse("abs", "2/255").absolute, 2 / 255.0);
  EXPECT_TRUE(parse("max-pixels", "0.5%").max_pixels->percent);
  EXPECT_THAT(parse("ignore", "1, 2, 3, 4").ignored_boxes, ElementsAre(PixelBox{1, 2, 3, 4}));
  const std::pair<const char*, const char*> faults[] = {
      {"abs", "0,5"}, {"abs", "nan"}, {"abs", "inf"},        {"abs", "1/0"},      {"abs", "-1"},         {"abs", ""},
      {"yiq", "10"},  {"ulp", "1.5"}, {"max-pixels", "0.1"}, {"ignore", "1,2,3"}, {"scale", "0"},        {"aa", "no"},
      {"mask", ""},   {"fuzz", "1"},  {"channels", "R,,G"},  {"tone-map", "agx"}, {"max-pixels", "101%"}};
  for (const auto& fault : faults) {
    EXPECT_THAT(error_of([&] { parse(fault.first, fault.second); }), HasSubstr(fault.first)) << fault.second;
  }
}

}  // namespace
}  // namespace lux
