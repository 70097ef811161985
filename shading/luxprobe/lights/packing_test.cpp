#include "luxprobe/lights/packing.h"

#include "luxprobe/lights/dice_test.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

TEST(Packing, AxesAreOrthonormalAtAnyLength) {
  for_random_lights([](Light light, Dice& dice) {
    light.direction *= dice.decades(1e-200, 1e200);
    const gpu::LuxLight packed = pack(light);
    EXPECT_NEAR(glm::length(packed.direction), 1, 2e-7);
    EXPECT_NEAR(glm::length(packed.right), 1, 2e-7);
    EXPECT_NEAR(glm::dot(packed.direction, packed.right), 0, 2e-7);
  });
}

TEST(Packing, RefusesNonsenseByName) {
  const std::pair<Light, const char*> refused[] = {
      {rect(-1, 1), "width"},
      {rect(1, nan), "height"},
      {sphere(-1), "radius"},
      {tube(-1, 1), "length"},
      {tube(1, -1), "thickness"},
      {directional_light({0, 0, 0}), "direction"},
      {directional_light({0, nan, 1}), "direction"},
      {spot_light(30, 20), "outer_degrees"},
      {spot_light(nan, 20), "inner_degrees"},
      {{.type = LightType::rect, .right = {0, 0, 2}}, "right"},
      {{.position = {0, INFINITY, 0}}, "position"},
      {{.intensity = -1}, "intensity"},
      {{.color = {1, nan, 1}}, "color"},
      {{.range = 0}, "range"},
      {{.attenuation = {0, 0, 0}}, "attenuation"},
      {{.cutoff_lux = 0}, "cutoff_lux"},
      {{.lumens = 1, .model = Model::wrap}, "lumens"},
      {{.type = LightType::ambient, .lumens = 1}, "lumens"},
      {{.samples = 32}, "samples"},
  };
  for (const auto& entry : refused) EXPECT_THAT(error_of([&] { pack(entry.first); }), HasSubstr(entry.second));
  EXPECT_THAT(error_of([] { pack(Surface{.normal = {0, 0, 0}}); }), HasSubstr("normal"));
  EXPECT_THAT(error_of([] { pack(Surface{.roughness = nan}); }), HasSubstr("roughness"));
  EXPECT_THAT(error_of([] { pack(Material{.clearcoat = 2}); }), HasSubstr("clearcoat"));
  EXPECT_THAT(error_of([] { pack(Fog{.extinction = -1}); }), HasSubstr("extinction"));
}

TEST(Packing, GlassHasFourPercentReflectance) { EXPECT_FLOAT_EQ(pack(Material{.ior = 1.5}).f0.g, 0.04f); }

}  // namespace
}  // namespace lux
