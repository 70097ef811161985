// Shadows in the reference, against closed forms, published values and plain ray casting.
#include "luxprobe/reference/shadow.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "luxprobe/reference/cubature.h"
#include "luxprobe/reference/random_occluders.h"

namespace lux::reference {
namespace {

std::vector<Triangle> sheet(const Vec3& corner, const Vec3& across, const Vec3& along) {
  return {{corner, corner + across, corner + across + along}, {corner, corner + across + along, corner + along}};
}

Light among(Light light, const std::vector<Triangle>& triangles) {
  light.occluders = std::make_shared<const Occluders>(Occluders{triangles});
  return light;
}

double shown(const Light& light, const std::vector<Triangle>& triangles, const Surface& surface = {}) {
  return evaluate(among(light, triangles), surface).value.diffuse.x / evaluate(light, surface).value.diffuse.x;
}

// Moller and Trumbore's test (1997), which has nothing in common with cutting outlines.
bool crosses(const Triangle& triangle, const Vec3& direction, double length) {
  const auto& [a, b, c] = triangle;
  const Vec3 normal = cross(b - a, c - a);
  const Vec3 turn = cross(a, direction);
  const Vec3 found = Vec3(dot(c - a, turn), -dot(b - a, turn), dot(a, normal)) / dot(direction, normal);
  return found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z > 1e-9 && found.z < length;
}

// The visible share of the diffuse lobe and of a metal's, for a surface at the origin.
Vec2 shares_by_rays(const Case& asked) {
  const Source source(asked.light);
  const Outline outline = above_horizon(sight_of(source, Vec3(0)).outline, asked.surface.normal);
  const Response response(asked.surface);
  Vec2 seen(0);
  Vec2 all(0);
  for (const Node& node : scatter_over(outline, response)(6000, {0.5, 0.5})) {
    const Vec3 local = response.basis().to_local(node.direction);
    const Vec2 light = node.solid_angle * Vec2(local.z, response.at(local).x);
    const double length = source.emitter ? source.emitter->ray_length(Vec3(0), node.direction) : INFINITY;
    all += light;
    const auto hides = [&](const Triangle& triangle) { return crosses(triangle, node.direction, length); };
    if (std::ranges::none_of(asked.light.occluders->triangles, hides)) seen += light;
  }
  return seen / all;
}

TEST(Shadows, ASeedGivesTheSameClutterWithEveryCompiler) {
  RandomCases random(3);
  const Case made = cluttered_case(random, LightType::point, Clutter::ball);
  EXPECT_NEAR(made.light.occluders->triangles[0][0].x, -0.0502416370, 1e-9);
}

TEST(Shadows, AgreeWithRayCastingForEveryEmitterAndBothLobes) {
  RandomCases random(19);
  for (const LightType type :
       {LightType::rect, LightType::disk, LightType::sphere, LightType::tube, LightType::directional}) {
    for (const Clutter clutter : {Clutter::slats, Clutter::contact, Clutter::piercing, Clutter::piercing}) {
      Case asked = cluttered_case(random, type, clutter);
      asked.surface.roughness = 0.6;  // So that one lattice suits both lobes.
      Light open = asked.light;
      open.occluders = nullptr;
      const Estimate with = evaluate(asked.light, asked.surface);
      const Lighting without = evaluate(open, asked.surface).value;
      const Vec2 expected = shares_by_rays(asked);
      // A lattice of n points errs by about n^-3/4 for each edge: 0.15% here, and there are up to 24 edges.
      EXPECT_NEAR(with.value.diffuse.x / without.diffuse.x, expected.x, 0.008) << traits_of(type).name;
      EXPECT_NEAR(with.value.specular.x / without.specular.x, expected.y, 0.008) << traits_of(type).name;
      EXPECT_TRUE(is_settled(with));
    }
  }
}

// CIE 171:2006, case 5.7. Its printed table is wrong; these follow from Lambert's formula for the part of the wall that
// shows, and are in percent.
TEST(Shadows, GiveTheFormFactorsOfCie171) {
  std::vector<Triangle> room = sheet({0, 2.5, 0}, {4, 0, 0}, {0, 0, 1});
  for (const auto& face : {sheet({0, 2.7, 0}, {4, 0, 0}, {0, 0, 1}), sheet({0, 2.5, 1}, {4, 0, 0}, {0, 0.2, 0}),
                           sheet({0, 0, 0}, {4, 0, 0}, {0, 4, 0}), sheet({0, 0, 0}, {4, 0, 0}, {0, 0, 3}),
                           sheet({0, 4, 0}, {4, 0, 0}, {0, 0, 3})}) {
    room.insert(room.end(), face.begin(), face.end());
  }
  const Light wall = among({.type = LightType::rect,
                            .position = {2, 4, 1.5},
                            .direction = {0, -1, 0},
                            .intensity = 100,
                            .width = 4,
                            .height = 3},
                           room);
  double height = 2.75;
  for (const double expected : {16.071, 16.330, 15.399, 13.322, 10.317, 7.079}) {
    EXPECT_NEAR(evaluate(wall, {.position = {2, 0, height}, .normal = {0, 1, 0}}).value.diffuse.x, expected, 5e-4);
    height -= 0.5;
  }
  double y = 0.25;
  for (const double expected : {3.382, 3.629, 3.013, 0.0, 0.0}) {
    EXPECT_NEAR(evaluate(wall, {.position = {2, y, 0}}).value.diffuse.x, expected, 5e-4);
    y += 0.5;
  }
}

TEST(Shadows, OfTheSunPastAnEdgeFollowACirclesSegment) {
  const Light sun{.type = LightType::directional, .intensity = pi, .angle_degrees = 0.53};
  EXPECT_NEAR(evaluate(sun, {}).value.diffuse.x, 1, 1e-10);
  for (const double x : {-1.01, -0.6, 0.0, 0.3, 0.99}) {
    const double expected = x < -1 ? 1 : (std::acos(x) - x * std::sqrt(1 - x * x)) / pi;
    EXPECT_NEAR(shown(sun, sheet({x * 9.25e-3 / 2, -1, 1}, {-1, 0, 0}, {0, 2, 0})), expected, 1e-4) << x;
  }
}

TEST(Shadows, OfAPointAreHardAndEndAtTheLight) {
  const Light lamp{.position = {0, 0, 2}};
  EXPECT_EQ(shown(lamp, sheet({-1, -1, 1}, {2, 0, 0}, {0, 2, 0})), 0);  // Through the edge that the two share.
  EXPECT_EQ(shown(lamp, sheet({1e-9, -1, 1}, {2, 0, 0}, {0, 2, 0})), 1);
  for (const double height : {-1.0, 0.0, 1e-7, 2.0, 3.0}) {
    EXPECT_EQ(shown(lamp, sheet({-1, -1, height}, {2, 0, 0}, {0, 2, 0})), 1) << height;
  }
}

// Seen from afar, a sphere that is half sunk in a ceiling has the phases of the moon.
TEST(Shadows, LeaveWhatPokesThroughATriangle) {
  const Light dome{.type = LightType::sphere, .position = {0, 0, 1000}, .radius = 0.01};
  for (const double angle : {0.0, 0.5, 1.4}) {
    const Vec3 across(std::cos(angle), 0, std::sin(angle));
    EXPECT_NEAR(shown(dome, sheet(dome.position - across - Vec3(0, 1, 0), 2.0 * across, {0, 2, 0})),
                (1 + std::cos(angle)) / 2, 1e-4);
  }
}

void expect_sampled_as_exact(const Surface& surface, const Request& request) {
  const Light panel{.type = LightType::rect, .position = {0.1, 0, 2}, .width = 1, .height = 1};
  const Vec3 corner(-0.13, -0.2, 1);
  const Vec3 across(0.3, 0.05, 0);
  const Vec3 along(-0.02, 0.3, 0.1);
  std::vector<Triangle> tiles = sheet({-3, -3, 0}, {6, 0, 0}, {0, 6, 0});
  for (int row = 0; row < 32; ++row) {
    for (int column = 0; column < 32; ++column) {
      const auto tile = sheet(corner + across * (column / 32.0) + along * (row / 32.0), across / 32.0, along / 32.0);
      tiles.insert(tiles.end(), tile.begin(), tile.end());
    }
  }
  ASSERT_GT(tiles.size(), 2 * most_exact_triangles);
  const Estimate sampled = evaluate(among(panel, tiles), surface, request);
  const Lighting exact = evaluate(among(panel, sheet(corner, across, along)), surface, request).value;
  EXPECT_NEAR(sampled.value.diffuse.x, exact.diffuse.x, sampled.error.diffuse.x);
  EXPECT_NEAR(sampled.value.specular.x, exact.specular.x, sampled.error.specular.x);
  EXPECT_GT(sampled.error.diffuse.x, 1e-5 * exact.diffuse.x);
  EXPECT_LT(sampled.error.diffuse.x, 2e-3 * sampled.facing.x);
}

TEST(Shadows, AmongManyTrianglesAreSampledWithinTheirStatedError) {
  expect_sampled_as_exact({.view = {-0.1, 0.1, 1}, .roughness = 0.3}, {});
}

// At a grazing view, Fresnel's term decides which side of the light counts the most.
TEST(Shadows, AmongManyTrianglesFollowTheDeclaredF90) {
  expect_sampled_as_exact({.normal = {1, 0, 0.3}, .view = {0.6, 0, -1}, .roughness = 0.6, .f0 = Rgb(0.002)},
                          {.laws = {.f90 = F90::mean}});
}

}  // namespace
}  // namespace lux::reference
