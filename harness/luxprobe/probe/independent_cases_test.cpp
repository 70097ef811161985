#include "luxprobe/probe/independent_cases.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/probe/corners.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

// A case in the dark could show no lost light.
std::vector<Case> lit_cases(LightType type) {
  reference::RandomCases random(100 + static_cast<std::uint64_t>(type));
  std::vector<Case> cases = independent_cases(random, type, cases_to_fill_every_corner);
  std::erase_if(cases, [](const Case& one) {
    validate(one.light);
    validate(one.surface);
    return reference::evaluate(one.light, one.surface, {.specular = false}).value.diffuse == Rgb(0);
  });
  return cases;
}

TEST(IndependentCases, LeaveNoCornerOfThreeParametersWithoutALitCase) {
  for (const LightType type : light_types) {
    const std::vector<Corner> corners = corners_of(lit_cases(type));
    EXPECT_GE(corners.size(), 35U * 27);  // Any three of at least seven parameters.
    for (const Corner& corner : corners) EXPECT_FALSE(corner.cases.empty()) << name_of(type) << ": " << corner.bounds;
  }
}

TEST(IndependentCases, ReachWetRoadsAndTheInsidesOfEmitters) {
  for (const LightType type : {LightType::point, LightType::spot, LightType::sphere, LightType::tube}) {
    int in_a_wet_highlight = 0;
    int inside = 0;
    for (const auto& [light, surface] : lit_cases(type)) {
      const Vec3 halfway = normalize(normalize(light.position - surface.position) + surface.view);
      const bool wet = surface.roughness < 0.15 && dot(surface.normal, surface.view) < 0.1;
      in_a_wet_highlight += wet && length(cross(halfway, surface.normal)) < 2 * surface.roughness * surface.roughness;
      inside += distance(nearest_point(light, surface.position), surface.position) < 1e-12;
    }
    EXPECT_GT(in_a_wet_highlight, 10) << name_of(type);
    EXPECT_EQ(inside > 100, is_emitter(type)) << name_of(type);
  }
}

TEST(Corners, AreEmptyWhereTwoParametersAreDrawnTogether) {
  std::vector<Case> cases = lit_cases(LightType::point);
  for (auto& [light, surface] : cases) {
    if (dot(surface.normal, surface.view) < 0.2) surface.roughness = std::max(surface.roughness, 0.3);
  }
  const std::vector<Corner> corners = corners_of(cases);
  const auto empty = std::ranges::find_if(corners, [](const Corner& corner) { return corner.cases.empty(); });
  ASSERT_NE(empty, corners.end());
  EXPECT_EQ(empty->bounds, "roughness < 0.15, n.v < 0.1, n.l < 0.1");
}

}  // namespace
}  // namespace lux
