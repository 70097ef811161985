#include "luxprobe/lights/editing.h"

#include "luxprobe/lights/dice_test.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

TEST(Editing, APropertyThatTheShapeLacksReadsZeroAndIgnoresWrites) {
  Light light = sphere(2);
  EXPECT_FALSE(set_property(light, "width", 3.0));
  EXPECT_EQ(light, sphere(2));
  EXPECT_EQ(number(light, "width"), 0);
  EXPECT_EQ(number(tube(1, 0.5), "radius"), 0);
  EXPECT_EQ(number(tube(1, 0.5), "thickness"), 0.5);
  EXPECT_EQ(number(tube(1, 0.5), "shape"), 4);
  EXPECT_EQ(with(spot_light(5, 10), "shape", 0.0), spot_light(5, 10));
}

TEST(Editing, APropertyThatTheFalloffDoesNotReadIsLackingToo) {
  Light light = point_light();
  EXPECT_FALSE(set_property(light, "attenuation", Vec3(1, 0, 1)));
  EXPECT_THAT(why_lacking(light, "attenuation"), HasSubstr("falloff is classic"));
  EXPECT_EQ(why_lacking(light, "width"), "a point light has no width");
  set_property(light, "falloff", "classic");
  EXPECT_TRUE(set_property(light, "attenuation", Vec3(1, 0, 1)));
  EXPECT_FALSE(set_property(light, "cutoff_lux", 1.0));
}

TEST(Editing, ARefusedEditChangesNothing) {
  Light light = rect(1, 2);
  EXPECT_THAT(error_of([&] { set_property(light, "width", -1.0); }), HasSubstr("width"));
  EXPECT_THAT(error_of([&] { set_property(light, "width", true); }), HasSubstr("width must be a number"));
  EXPECT_THAT(error_of([&] { set_property(light, "widht", 1.0); }), HasSubstr("\"widht\""));
  EXPECT_THAT(error_of([&] { set_property(light, "shape", 5.0); }), HasSubstr("shape"));
  EXPECT_THAT(error_of([&] { set_property(light, "shape", "spot"); }), HasSubstr("shape"));
  EXPECT_EQ(light, rect(1, 2));
}

TEST(Editing, ReadsValuesAsTyped) {
  EXPECT_EQ(parse_property_value(" +0.5\r"), PropertyValue(0.5));
  EXPECT_EQ(parse_property_value("false"), PropertyValue(false));
  EXPECT_EQ(parse_property_value("none"), PropertyValue());
  EXPECT_EQ(parse_property_value("disk"), PropertyValue("disk"));
  EXPECT_EQ(parse_property_value("[1, -2, 3e1]"), PropertyValue(Vec3(1, -2, 30)));
  EXPECT_THAT(error_of([] { parse_property_value("0,5"); }), HasSubstr("not a comma"));
  EXPECT_THAT(error_of([] { parse_property_value("1,2,3,4"); }), HasSubstr("three numbers"));
}

TEST(Editing, ANewShapeKeepsExtentPeakAndFacing) {
  for_random_lights([](const Light& light, Dice& /*dice*/) {
    for (const LightType shape : shapes) {
      const Light changed = with_shape(light, shape);
      EXPECT_THAT(white_peak_candela(changed), is_relatively_near(white_peak_candela(light)));
      EXPECT_THAT(largest_extent(changed), is_relatively_near(shape == LightType::point ? 0 : largest_extent(light)));
      EXPECT_EQ(with_shape(changed, shape), changed);
      if (has_direction(light.type) && is_flat(shape)) {
        EXPECT_NEAR(glm::dot(axes_of(changed).direction, axes_of(light).direction), 1, 1e-12);
      }
      if (has_direction(light.type) && shape == LightType::tube) {
        EXPECT_NEAR(glm::dot(axes_of(changed).right, axes_of(light).direction), 0, 1e-12);
      }
    }
  });
}

TEST(Editing, ADiskAlongXCanBecomeARect) {
  EXPECT_EQ(number(with_shape(with(disk(1), "direction", Vec3(1, 0, 0)), LightType::rect), "width"), 2);
}

TEST(Editing, WrapKeepsItsIntensity) {
  const Light light = with(with(rect(1, 4), "model", "wrap"), "intensity", 0.6);
  for (const LightType shape : shapes) EXPECT_EQ(number(with_shape(light, shape), "intensity"), 0.6);
}

TEST(Editing, ScaleFollowsEachAxisAndNeverFlips) {
  EXPECT_EQ(scaled(rect(1, 1), {-2, 3, 5}), rect(2, 3));
  EXPECT_EQ(scaled(tube(1, 1), {2, 3, -5}), tube(2, 5));
  EXPECT_EQ(scaled(disk(1), {2, -4, 3}), disk(4));
  for_random_lights([](const Light& light, Dice& dice) {
    const Vec3 scale = dice.vector(-3, 3);
    EXPECT_EQ(scaled(light, scale), scaled(light, glm::abs(scale)));
    EXPECT_EQ(scaled(light, scale).direction, light.direction);
    EXPECT_EQ(scaled(scaled(light, Vec3(4)), Vec3(-0.25)), light);
  });
}

}  // namespace
}  // namespace lux
