#include "luxprobe/lights/units.h"

#include "luxprobe/lights/dice_test.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

TEST(Units, LumensBecomeEachLightsOwnUnit) {
  EXPECT_DOUBLE_EQ(intensity_candela(with(point_light(), "lumens", 4 * pi)), 1);
  EXPECT_DOUBLE_EQ(intensity_candela(with(spot_light(1, 2), "lumens", pi)), 1);
  EXPECT_DOUBLE_EQ(intensity_candela(with(spot_light(40, 80), "lumens", pi)), 1);
  EXPECT_DOUBLE_EQ(luminance_nits(with(rect(2, 3), "lumens", 6 * pi)), 1);
  EXPECT_DOUBLE_EQ(luminance_nits(with(with(disk(1), "two_sided", true), "lumens", 2 * pi * pi)), 1);
  EXPECT_DOUBLE_EQ(luminance_nits(with(sphere(0.5), "lumens", pi * pi)), 1);
  EXPECT_DOUBLE_EQ(luminance_nits(with(tube(3, 1), "lumens", 4 * pi * pi)), 1);
}

TEST(Units, ZeroSizeKeepsAFinitePeak) {
  EXPECT_FLOAT_EQ(pack(with(rect(0, 0), "lumens", pi)).peak_candela.r, 1);
  EXPECT_FLOAT_EQ(pack(with(sphere(0), "lumens", 4 * pi)).peak_candela.r, 1);
  EXPECT_FLOAT_EQ(pack(with(tube(0, 0), "lumens", 4 * pi)).peak_candela.r, 1);
  EXPECT_FLOAT_EQ(pack(with(tube(2, 0), "lumens", pi * pi)).peak_candela.r, 1);
  EXPECT_TRUE(std::isfinite(pack(with(disk(0), "lumens", 1e15)).intensity.r));
}

TEST(Units, ColorIsAFilterAndBlackCountsAsWhite) {
  EXPECT_DOUBLE_EQ(intensity_candela(with(point_light(), "color", Rgb(0, 0.5, 0))), 0.3576);
  EXPECT_EQ(with_luminance(Rgb(0), 3), Rgb(3));
}

TEST(Units, FalloffsAndConesHaveTheirKnownValues) {
  const Light ranged = with(point_light(), "range", 4.0);
  EXPECT_NEAR(falloff_factor(ranged, 2), 0.9375 * 0.9375 / 4, 1e-7);
  EXPECT_NEAR(falloff_factor(with(ranged, "falloff", "gltf"), 2), 0.9375 / 4, 1e-7);
  EXPECT_NEAR(falloff_factor(with(point_light(), "falloff", "classic"), 10), 1 / 5.1, 1e-7);
  EXPECT_NEAR(falloff_factor(with(ranged, "model", "wrap"), 1), 0.5625, 1e-7);
  EXPECT_NEAR(falloff_factor(ranged, 0.001), 1e4, 1e-3);
  EXPECT_EQ(falloff_factor(ranged, 4), 0);
  EXPECT_NEAR(cone_factor(with(spot_light(12.5, 17.5), "cone", "linear"), 15), 0.5407, 5e-5);
  EXPECT_NEAR(cone_factor(spot_light(12.5, 17.5), 15), 0.5407 * 0.5407, 1e-4);
  EXPECT_NEAR(cone_factor(with(spot_light(0, 90), "cone", "smoothstep"), degrees(std::acos(0.25))), 0.15625, 1e-6);
  EXPECT_EQ(cone_factor(spot_light(30, 30), 29.9), 1);
  EXPECT_EQ(cone_factor(spot_light(30, 30), 30.1), 0);
}

TEST(Units, AConeMayOpenPastAHalfSpace) {
  EXPECT_NEAR(cone_factor(with(spot_light(90, 180), "cone", "linear"), 120), 0.5, 1e-6);
  EXPECT_EQ(cone_factor(spot_light(180, 180), 179), 1);
}

// The least penumbra, 1e-4 in cosine or glTF's 1e-3, is that of a whole cone of 0.81 or 2.56 degrees.
TEST(Units, AConeNarrowerThanTheLeastPenumbraIsDimOnItsAxis) {
  EXPECT_EQ(cone_factor(spot_light(0, 0.82), 0), 1);
  EXPECT_NEAR(cone_factor(spot_light(0, 0.5), 0), 0.145, 1e-3);
  EXPECT_EQ(cone_factor(with(spot_light(0, 2.57), "falloff", "gltf"), 0), 1);
  EXPECT_NEAR(cone_factor(with(spot_light(0, 2), "falloff", "gltf"), 0), 0.3711, 1e-3);
}

TEST(Units, OnlyAWindowedPunctualLightHasAnAutomaticRange) {
  EXPECT_THAT(effective_range(with(point_light(), "intensity", 10.0)), testing::Optional(testing::DoubleEq(100)));
  EXPECT_EQ(effective_range(with(point_light(), "falloff", "gltf")), std::nullopt);
  EXPECT_EQ(effective_range(with(point_light(), "model", "wrap")), std::nullopt);
  EXPECT_EQ(effective_range(sphere(1)), std::nullopt);
  EXPECT_EQ(falloff_factor(with(point_light(), "intensity", 0.0), 1), 0);
}

TEST(Units, AMeterReadsWhatWasSetAndTheTintStays) {
  for_random_lights([](Light light, Dice& dice) {
    const double tint = light.color.r / light.color.g;
    const double value = dice.decades(1e-3, 1e5);
    set_power_lumens(light, value);
    EXPECT_THAT(power_lumens(light), is_relatively_near(value));
    if (emitting_area(light) > 0) {
      EXPECT_THAT(luminance_nits(light), is_relatively_near(nits_from_lumens(value, emitting_area(light))));
    }
    const bool punctual = is_punctual(light.type);
    (punctual ? set_intensity_candela : set_luminance_nits)(light, value);
    EXPECT_THAT((punctual ? intensity_candela : luminance_nits)(light), is_relatively_near(value));
    EXPECT_THAT(luminance(light.color), is_relatively_near(1.0));
    EXPECT_THAT(light.color.r / light.color.g, is_relatively_near(tint));
    EXPECT_THAT(error_of([&] { set_illuminance_lux(light, 1); }), HasSubstr("not lux"));
  });
}

}  // namespace
}  // namespace lux
