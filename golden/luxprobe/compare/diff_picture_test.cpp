#include <cmath>

#include "luxprobe/compare/pairs_test.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/read.h"

namespace lux {
namespace {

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

TEST_F(Compare, TheDiffImageOfTwoSizesSpansBoth) {
  const Path reference = png(grey(0));
  std::swap(width, height);
  const ImageComparison result =
      compare_files(reference, png(with_box(grey(0), {5, 6, 1, 1}, {9, 0, 0, 255})), {}, DiffPicture::draw);
  const Image picture = decode_image(result.diff_png, "diff.png");
  const auto color = [&](std::ptrdiff_t x, int y) {
    return Rgb8{picture.row(y)[4 * x], picture.row(y)[4 * x + 1], picture.row(y)[4 * x + 2]};
  };
  EXPECT_EQ(picture.layout.window, (PixelBox{0, 0, 50, 50}));
  EXPECT_EQ(color(5, 6), heat_color(1));
  EXPECT_EQ(color(39, 39), Rgb8{});
  EXPECT_EQ(color(40, 0), not_finite_color);
  EXPECT_EQ(color(0, 40), not_finite_color);
}

}  // namespace
}  // namespace lux
