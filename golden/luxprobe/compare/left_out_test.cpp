#include "luxprobe/compare/pairs_test.h"

namespace lux {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace lux
