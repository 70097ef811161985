// Units, packing, editing and slots: known values first, then properties over seeded random lights.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "luxprobe/lights/editing.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/lights/slots.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr LightType shapes[] = {LightType::point, LightType::sphere, LightType::rect, LightType::disk, LightType::tube};

class Dice {
 public:
  double between(double least, double most) { return least + (most - least) * std::ldexp(engine_(), -32); }
  double decades(double least, double most) { return std::exp(between(std::log(least), std::log(most))); }
  bool one_in(unsigned count) { return engine_() % count == 0; }
  Vec3 vector(double least, double most) { return {between(least, most), between(least, most), between(least, most)}; }

  // Any placed light, set up by name so that it holds nothing that its type lacks.
  Light light() {
    Light light{.type = static_cast<LightType>(engine_() % 6)};
    set_property(light, "position", vector(-10, 10));
    set_property(light, "direction", vector(-1, 1));
    set_property(light, "right", vector(-1, 1));
    set_property(light, "color", vector(0.05, 1));
    set_property(light, one_in(2) ? "lumens" : "intensity", decades(1e-3, 1e5));
    set_property(light, "two_sided", one_in(2));
    set_property(light, "inner_degrees", between(0, 45));
    for (const char* size : {"width", "height", "radius", "length", "thickness"}) {
      set_property(light, size, light.lumens && one_in(4) ? 0 : decades(1e-3, 10));
    }
    if (one_in(3)) set_property(light, "range", decades(1, 100));
    if (one_in(3)) set_property(light, "falloff", one_in(2) ? "gltf" : "classic");
    return light;
  }

 private:
  std::mt19937 engine_{6};
};

template <typename Check>
void for_random_lights(const Check& check) {
  Dice dice;
  for (int i = 0; i < 500 && !testing::Test::HasFailure(); ++i) {
    const Light light = dice.light();
    SCOPED_TRACE(format_light(light));
    check(light, dice);
  }
}

MATCHER_P(is_relatively_near, wanted, "") { return std::abs(arg - wanted) <= 1e-12 * std::abs(wanted); }

Light with(Light light, std::string_view name, const PropertyValue& value) {
  set_property(light, name, value);
  return light;
}

double number(const Light& light, std::string_view name) { return std::get<double>(get_property(light, name)); }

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

TEST(Slots, EqualLightsKeepTheirOrderAndTheSunTakesNone) {
  const std::vector lights{point_light(), point_light(), directional_light({0, -1, 0}), point_light()};
  const SlotAssignment assignment = assign_slots(lights, {.centre = {1, 0, 0}}, 2);
  EXPECT_THAT(assignment.kept, ElementsAre(0, 1, 2));
  EXPECT_THAT(assignment.dropped, ElementsAre(3));
  EXPECT_THAT(assign_slots(lights, {}).dropped, IsEmpty());
}

TEST(Slots, ALongTubeIsRankedByItsTipAndARangeCounts) {
  const ViewBounds view{.centre = {21, 0, 0}};
  const std::vector lights{with(with(point_light(), "lumens", 1e6), "range", 20.0),
                           with(with(point_light(), "lumens", 100.0), "position", Vec3(16, 0, 0)),
                           with(with(tube(40, 0.05), "lumens", 100.0), "range", 3.0)};
  EXPECT_THAT(assign_slots(lights, view, 1).kept, ElementsAre(2));
  EXPECT_THAT(assign_slots(lights, view, 2).kept, ElementsAre(1, 2));
  EXPECT_THAT(assign_slots(lights, {.centre = view.centre, .radius = 4}, 1).kept, ElementsAre(0));
}

TEST(Slots, ASmallSphereRanksAsAPointOfItsPower) {
  const ViewBounds view{.centre = {5, 0, 0}};
  const Light point = with(with(point_light(), "falloff", "gltf"), "lumens", 800.0);
  EXPECT_NEAR(contribution(with(sphere(1e-4), "lumens", 800.0), view) / contribution(point, view), 1, 1e-4);
}

TEST(Slots, InsideTheViewAWindowOutranksASpark) {
  const std::vector lights{with(point_light(), "lumens", 1.0), with(rect(0.01, 0.01), "lumens", 10.0),
                           with(rect(2, 2), "lumens", 2000.0)};
  EXPECT_THAT(assign_slots(lights, {.radius = 3}, 1).kept, ElementsAre(2));
}

TEST(Slots, KeepsTheBestWhateverTheOrder) {
  Dice dice;
  for (int round = 0; round < 20; ++round) {
    std::vector<Light> lights(40);
    for (Light& light : lights) light = dice.light();
    const ViewBounds view{dice.vector(-5, 5), dice.between(0, 2)};
    const SlotAssignment assignment = assign_slots(lights, view);
    ASSERT_EQ(assignment.kept.size(), 16);
    ASSERT_EQ(assignment.dropped.size(), 24);
    for (const std::size_t kept : assignment.kept) {
      for (const std::size_t dropped : assignment.dropped) {
        ASSERT_GE(contribution(lights[kept], view), contribution(lights[dropped], view));
      }
    }
    std::ranges::reverse(lights);
    for (const std::size_t kept : assign_slots(lights, view).kept) {
      ASSERT_THAT(assignment.kept, testing::Contains(39 - kept));
    }
  }
}

TEST(LightJson, ACaseRoundTripsToTheLastBit) {
  for_random_lights([](const Light& light, Dice& dice) {
    Case written{light, {.position = dice.vector(-1e9, 1e9), .normal = dice.vector(-1, 1) * dice.decades(1e-30, 1e30)}};
    if (dice.one_in(2)) written.surface.f0 = dice.vector(0, 1);
    if (dice.one_in(2)) {
      written.surface.lobe = Lobe::medium;
      written.surface.extinction = dice.between(0, 1);
    }
    const NamedCase read = parse_case(format_case("a \"quoted\"\n\\ é", written));
    EXPECT_EQ(read.id, "a \"quoted\"\n\\ é");
    EXPECT_EQ(read.value, written);
  });
}

TEST(LightJson, ReadsALineAsPeopleSaveIt) {
  const NamedCase read = parse_case(
      "\xEF\xBB\xBF"
      R"({"surface": {"f0": 1}, "light": {"thickness": 0.5, "length": 2, "name": "Bar", "type": "tube"}})"
      "\r",
      {.model = Model::sampled, .samples = 16});
  EXPECT_EQ(read.value.light, with(with(tube(2, 0.5), "model", "sampled"), "samples", 16.0));
  EXPECT_EQ(read.value.surface.f0, Rgb(1));
}

TEST(LightJson, WritesNoKeyThatItWouldRefuse) {
  const Light stale{.range = 2, .attenuation = {1, 2, 3}, .cutoff_lux = 1};
  EXPECT_EQ(parse_light(format_light(stale)), Light{.range = 2});
  const Light classic{.falloff = Falloff::classic, .attenuation = {1, 2, 3}};
  EXPECT_EQ(parse_light(format_light(classic)), classic);
}

TEST(LightJson, NamesTheKeyAtFault) {
  const std::pair<const char*, const char*> refused[] = {
      {R"({"type": "point", "colour": [1, 1, 1]})", "unknown key \"colour\""},
      {R"({"width": 1, "type": "sphere", "radius": 1})", "\"sphere\" has no width"},
      {R"({"type": "point", "range": 1, "range": 2})", "range is given twice"},
      {R"({"type": "point", "name": "a", "name": "b"})", "name is given twice"},
      {R"({"type": "point", "name": {"range": 1}})", "name must be text"},
      {R"({"type": "point", "attenuation": [1, 0, 1]})", "attenuation is only for"},
      {R"({"type": "spot", "cutoff_lux": 1, "range": 2})", "cutoff_lux is only for"},
      {R"({"type": "spot", "cutoff_lux": 1, "falloff": "gltf"})", "cutoff_lux is only for"},
      {R"({"type": "point", "intensity": "1"})", "intensity must be a number"},
      {R"({"type": "point", "position": [1, 2]})", "position"},
      {R"({"type": "point", "position": [1, 2, null]})", "position"},
      {R"({"type": "point", "intensity": 1, "lumens": 1})", "not both"},
      {R"({"type": "point", "samples": 16.5})", "samples"},
      {R"({"type": "rect", "width": 1})", "height is missing"},
      {R"({"type": "disk", "radius": -1})", "radius"},
      {R"({"type": "lamp"})", "choose from point, sphere"},
      {R"({"intensity": 1})", "type is missing"},
      {R"({"type": "point", "intensity": 0,5})", "not valid JSON after the key \"intensity\""},
      {R"({"type": "point", "range": NaN, "intensity": 1})", "\"range\""},
      {R"({"type": "point", "position": [0, 1e999, 0]})", "\"position\""},
      {"point", "not valid JSON"},
  };
  for (const auto& entry : refused) EXPECT_THAT(error_of([&] { parse_light(entry.first); }), HasSubstr(entry.second));
  EXPECT_EQ(error_of([] { parse_case(R"({"light": {"type": "point"}})"); }), "surface is missing");
  EXPECT_EQ(error_of([] { parse_case(R"({"light": {"type": "point"}, "surface": {"shininess": 8}})"); }),
            "surface: lobe \"ggx\" has no shininess");
}

}  // namespace
}  // namespace lux
