#include "luxprobe/lights/environment.h"

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/lights/sky_blurs.h"
#include "luxprobe/lights/sky_sources.h"
#include "luxprobe/lights/sphere_map.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

LightImage sky_with_sun(int rows, int column, int row, float sky_nits) {
  LightImage image{2 * rows, rows, std::vector(static_cast<std::size_t>(2 * rows * rows), glm::vec3(sky_nits))};
  const int texel_index = row * image.width + column;
  image.texels[static_cast<std::size_t>(texel_index)] = {5e4, 3e4, 2e4};
  return image;
}

double red_lux(const SkyTexture& map) {
  double sum = 0;
  for (int y = 0; y < map.height; ++y) {
    const double solid_angle = texel_solid_angle(map, y);
    for (int x = 0; x < map.width; ++x) sum += solid_angle * map.row(y)[x].r;
  }
  return sum;
}

TEST(SkyMaps, ShrinkingKeepsASunsLightWhereverItLies) {
  for (const glm::ivec2& texel : {glm::ivec2(0, 0), glm::ivec2(199, 50), glm::ivec2(77, 99), glm::ivec2(31, 13)}) {
    const LightImage image = sky_with_sun(100, texel.x, texel.y, 0);
    EXPECT_NEAR(red_lux(sharp_map(image, 16)) / red_lux(sharp_map(image)), 1, 2e-3) << texel.x;
  }
}

TEST(SkyMaps, EveryBlurKeepsASunsLight) {
  const SkyTexture sharp = sharp_map(sky_with_sun(64, 0, 20, 0));
  const SkyBlurs blurs = blurs_of(sharp);
  for (const SkyTexture& map : blurs.levels) EXPECT_NEAR(red_lux(map) / red_lux(sharp), 1, 1e-3) << map.height;
  EXPECT_NEAR(red_lux(blurs.diffuse) / red_lux(sharp), 1, 1e-3);
}

TEST(SkyMaps, ASunBecomesSourcesAndLeavesTheSkyBehind) {
  SkyTexture map = sharp_map(sky_with_sun(128, 0, 40, 0.01F));
  const double whole = red_lux(map);
  double taken = 0;
  for (const gpu::LuxSkySource& source : take_out_sources(map)) {
    EXPECT_LT(distance(Vec3(source.direction), texel_direction(map, 0, 40)), 1e-6);
    taken += source.lux * source.color.r;
  }
  EXPECT_GT(taken, 0.99 * whole);
  EXPECT_NEAR(taken + red_lux(map), whole, 1e-5 * whole);
}

TEST(SkyMaps, ABlackSkyAndTheSmallestOneArePrepared) {
  for (const LightImage& image : {LightImage{128, 64, std::vector(128 * 64, glm::vec3(0))}, sky_with_sun(1, 0, 0, 1)}) {
    const PreparedEnvironment prepared = prepare_environment(image);
    EXPECT_EQ(prepared.sky.source_count, 0);
    EXPECT_TRUE(std::isfinite(red_lux(prepared.maps)));
  }
}

TEST(SkyMaps, TheAlbedoOfARoughMetalHasItsClosedForm) {
  EXPECT_NEAR(environment_tables().row(gpu::LUX_ALBEDO_NODES - 1)[gpu::LUX_ALBEDO_NODES - 1].x, 1 - std::log(2), 1e-5);
}

TEST(SkyMaps, AnImageThatIsNotTwoToOneIsRefusedByName) {
  const Light light = environment_light(checked_image({3, 2, std::vector(6, glm::vec3(1)), "cross.hdr"}));
  EXPECT_THAT(error_of([&] { validate(light); }),
              testing::AllOf(testing::HasSubstr("cross.hdr is 3 x 2"), testing::HasSubstr("twice as wide")));
}

}  // namespace
}  // namespace lux
