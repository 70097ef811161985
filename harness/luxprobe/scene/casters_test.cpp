#include "luxprobe/scene/casters.h"

#include <gtest/gtest.h>

#include <memory>
#include <vector>

namespace lux {
namespace {

// Of the shadow that a unit square casts with these maps, and where along X its middle lies.
Vec2 area_and_middle(const MaterialMaps& maps) {
  Mesh square = *quad_mesh(1, 1);
  auto& places = square.uv_sets.emplace_back();
  for (const Vertex& vertex : square.vertices) places.emplace_back(vertex.position.x + 0.5, vertex.position.y + 0.5);
  const std::vector<Object> objects{
      {.mesh = std::make_shared<const Mesh>(square), .maps = std::make_shared<const MaterialMaps>(maps)}};
  Vec2 sums(0);
  for (const auto& [a, b, c] : occluders_of(objects).triangles) {
    sums += length(cross(b - a, c - a)) / 2 * Vec2(1, (a.x + b.x + c.x) / 3);
  }
  return {sums.x, sums.x > 0 ? sums.y / sums.x : 0};
}

TEST(Casters, AreCutWhereAMasksAlphaPassesItsCutoff) {
  // Alpha falls from 1 to 0 between the texels' centres, at 1/4 and 3/4, and so passes 0.3 at 0.6.
  const auto fade = std::make_shared<MaterialTexture>(Texels{2, 1, {glm::u16vec4(65535), glm::u16vec4(0)}},
                                                      MaterialTexture::Encoding::linear);
  const Vec2 found =
      area_and_middle({.maps = {{.texture = fade, .sampler = {.wrap_u = Wrap::clamp}}}, .alpha_cutoff = 0.3});
  EXPECT_NEAR(found.x, 0.6, 1e-3);
  EXPECT_NEAR(found.y, -0.2, 1e-3);
}

TEST(Casters, LeaveOutWhatIsSeenThrough) {
  EXPECT_EQ(area_and_middle({.alpha = 0.5}).x, 1);
  EXPECT_EQ(area_and_middle({.alpha = 0.5, .blended = true}).x, 0);
  EXPECT_EQ(area_and_middle({.alpha = 1, .blended = true}).x, 1);
  EXPECT_EQ(area_and_middle({.transmission = 1}).x, 0);
}

}  // namespace
}  // namespace lux
