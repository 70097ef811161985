#include <cmath>
#include <numbers>

#include "luxprobe/compare/pairs_test.h"
#include "luxprobe/image/color.h"

namespace lux {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace lux
