#include <cmath>

#include "luxprobe/compare/pairs_test.h"

namespace lux {
namespace {

using testing::ElementsAre;

TEST_F(Compare, AnInfinityIsNotAntialiasing) {
  RgbImage edge = light(0);
  for (std::size_t i = 0; i < edge.values.size(); ++i) edge.values[i] = i / 3 % 16 < 5 ? 0 : i / 3 % 16 > 5 ? 1 : 0.5F;
  EXPECT_TRUE(compare_images(edge, with_sample(edge, 0.7F), {.excuse_antialiasing = true}).same());
  EXPECT_FALSE(compare_images(edge, with_sample(edge, INFINITY), {.excuse_antialiasing = true}).same());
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

}  // namespace
}  // namespace lux
