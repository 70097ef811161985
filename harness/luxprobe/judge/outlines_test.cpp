// Goldens excuse these pixels, so there must be no more of them than rounding can change.
#include "luxprobe/judge/outlines.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/scene/casters.h"

namespace lux {
namespace {

// A pixel is a metre wide, and the origin is at the corner of four.
constexpr Camera camera{.position = {0, 0, 50}, .orthographic_height = 64, .width = 64, .height = 64};

TEST(Outlines, ReachASixteenthOfAPixelAndLeaveOutAQuadsDiagonal) {
  const auto count_at = [](double shift) {
    return pixels_on_outlines({{{quad_mesh(10, 10), placed_at({shift, 0, 0})}}, {}, camera}).size();
  };
  EXPECT_EQ(count_at(0), 0);
  EXPECT_EQ(count_at(0.43), 0);
  EXPECT_EQ(count_at(0.44), 20);
  EXPECT_EQ(count_at(0.56), 20);
  EXPECT_EQ(count_at(0.57), 0);
}

TEST(Outlines, OfABallAreItsSilhouetteAndNotItsSeam) {
  const Pixels pixels = pixels_on_outlines({{{sphere_mesh(20), placed_at({0.5, 0.5, 0})}}, {}, camera});
  EXPECT_GT(pixels.size(), 8);
  for (const std::size_t pixel : pixels) {
    const std::size_t row = pixel / 64;
    EXPECT_NEAR(length(Vec2(pixel % 64, row) - Vec2(32, 31)), 20, 0.15);
  }
}

TEST(Outlines, OfAHardShadowReachASixteenthOfAPixel) {
  const auto count_at = [](double shift) {
    Scene scene{{{quad_mesh(64, 64)}}, {{.type = LightType::directional}}, camera};
    cast_shadows(std::vector<Object>{{quad_mesh(10, 10), placed_at({shift, 0.2, 1})}}, scene.lights);
    std::vector<VisiblePoint> points;
    for (const Ray& ray : rays_of(camera)) points.push_back({.position = {ray.origin.x, ray.origin.y, 0}, .object = 0});
    const Question view = question_of("floor", scene, points, Output::diffuse);
    return pixels_on_edges_of_light(view, truth_on_grid(view, 1)).size();
  };
  EXPECT_EQ(count_at(0.43), 0);
  EXPECT_EQ(count_at(0.44), 20);
}

TEST(Outlines, EndAtTheNearPlane) {
  const Object floor{quad_mesh(2, 200), placed_at({0, -1, 0}, {0, 1, 0})};
  const Pixels pixels = pixels_on_outlines({{floor}, {}, {.width = 64, .height = 64}});
  EXPECT_GT(pixels.size(), 32);                  // Its sides run along the picture's diagonals,
  EXPECT_GE(std::ranges::min(pixels), 32 * 64);  // and what is behind the eye would show above the horizon.
}

}  // namespace
}  // namespace lux
