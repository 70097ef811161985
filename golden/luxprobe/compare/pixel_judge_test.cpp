// Each tolerance is held from both sides: a change just inside its limit passes, and one just outside fails.
#include <cmath>

#include "luxprobe/compare/pairs_test.h"
#include "luxprobe/image/color.h"

namespace lux {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace lux
