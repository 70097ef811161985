#include <cmath>
#include <numbers>

#include "luxprobe/compare/pairs_test.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

TEST_F(Compare, PixelBudgets) {
  const Paint twenty = with_box(grey(0), {0, 0, 20, 1}, {1, 0, 0, 255});
  EXPECT_TRUE(compare(grey(0), twenty, {.max_pixels = PixelBudget{20}}).same());
  EXPECT_FALSE(compare(grey(0), twenty, {.max_pixels = PixelBudget{19}}).same());
  EXPECT_TRUE(compare(grey(0), twenty, {.max_pixels = PixelBudget{1, true}}).same());
  EXPECT_FALSE(compare(grey(0), twenty, {.max_pixels = PixelBudget{0.999, true}}).same());
  EXPECT_FALSE(compare(grey(0), twenty, {.max_pixels = PixelBudget{1, true}, .ignored_boxes = {{9, 9, 1, 1}}}).same());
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

}  // namespace
}  // namespace lux
