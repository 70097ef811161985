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

}  // namespace
}  // namespace lux
