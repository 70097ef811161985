// Lights, through the hierarchy and through time.
#include <gmock/gmock.h>

#include <cmath>

#include "luxprobe/gltf/limits.h"
#include "luxprobe/gltf/test_file.h"
#include "luxprobe/model/profile.h"

namespace lux::gltf {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string area = R"("extensions": {"EXT_lights_area": {"light": 0}})";
const std::string punctual = R"("extensions": {"KHR_lights_punctual": {"light": 0}})";

std::string area_scene(const std::string& light, const std::string& nodes = "{" + area + "}") {
  return R"("extensions": {"EXT_lights_area": {"lights": [)" + light + R"(]}}, "nodes": [)" + nodes + "]";
}

std::string punctual_scene(const std::string& light, const std::string& nodes = "{" + punctual + "}") {
  return R"("extensions": {"KHR_lights_punctual": {"lights": [)" + light + R"(]}}, "nodes": [)" + nodes + "]";
}

Light light_of(const std::string& members) { return TestFile().load(members).lights.at(0).light; }
std::string error_in(const std::string& members) { return TestFile().error(members); }

TEST(AreaLights, HaveTheDraftsDefaultsAndSizes) {
  const Light plain = light_of(area_scene(R"({"type": "rect"})"));
  EXPECT_EQ(plain.intensity, 1000);
  EXPECT_EQ(Vec2(plain.width, plain.height), Vec2(1, 1));
  const Light wide = light_of(area_scene(R"({"type": "rect", "size": 0.5, "rect": {"aspect": 6}})"));
  EXPECT_EQ(Vec2(wide.width, wide.height), Vec2(3, 0.5));
  EXPECT_EQ(light_of(area_scene(R"({"shape": "disk", "size": 5})")).radius, 2.5);
}

TEST(MeasuredLights, ComeFromAFileOrAViewAndTakeTheNodesColourAndAxes) {
  const std::string ies = "TILT=NONE\n1 -1 1 2 1 1 2 0 0 0 1 1 0  0 90  0  800 100";
  TestFile file;
  file.folder.write("lamp.ies", ies);
  file.view(std::vector(ies.begin(), ies.end()));
  const auto scene = [](const std::string& source) {
    return R"("extensions": {"EXT_lights_ies": {"lights": [)" + source +
           R"(]}}, "nodes": [{"rotation": [0, 0, 1, 1], )" +
           R"("scale": [3, 3, 3], "extensions": {"EXT_lights_ies": {"light": 0, "multiplier": 2, "color": [2, 0.5, 0]}}}])";
  };
  for (const char* source : {R"({"uri": "lamp.ies"})", R"({"bufferView": 0, "mimeType": "application/x-ies-lm-63"})"}) {
    const Light light = file.load(scene(source)).lights.at(0).light;
    EXPECT_EQ(light.profile->at(0, 0), 800);
    EXPECT_EQ(light.intensity, 2);
    EXPECT_EQ(light.color, Rgb(1, 0.5, 0));
    EXPECT_THAT(light.right, is_at(0, 1, 0));
  }
  file.folder.write("lamp.ies", ies.substr(0, ies.size() - 4));
  EXPECT_THAT(file.error(scene(R"({"uri": "lamp.ies"})")), HasSubstr("lamp.ies: it is cut short"));
}

TEST(PunctualLights, KeepTheirStrengthAndColourUnderAScale) {
  const Light light =
      light_of(punctual_scene(R"({"type": "spot", "color": [0.5, 0.25, 0], "intensity": 8, "range": 3})",
                              R"({"scale": [9, 9, -9], )" + punctual + "}"));
  EXPECT_EQ(light.color, Rgb(0.5, 0.25, 0));
  EXPECT_EQ(light.intensity, 8);
  EXPECT_EQ(light.range, 3);
  EXPECT_EQ(light.falloff, Falloff::gltf);
  EXPECT_DOUBLE_EQ(light.outer_degrees, 45);
  EXPECT_THAT(light.direction, is_at(0, 0, 1));
}

TEST(PunctualLights, KeepADirectionUnderAScaleOfZero) {
  for (const std::string scale : {"0, 0, 0", "1, 0, 1", "0, 1, 1"}) {
    const Light light = light_of(punctual_scene(
        R"({"type": "spot"})", R"({"rotation": [1, 0, 0, 1], "scale": [)" + scale + "], " + punctual + "}"));
    EXPECT_THAT(light.direction, is_at(0, 1, 0)) << scale;
  }
}

TEST(PunctualLights, HaveNoRangeHoweverExportersSaySo) {
  for (const std::string range : {"0", "3.40282347e38", "1.7976931348623157e308"}) {
    EXPECT_FALSE(light_of(punctual_scene(R"({"type": "point", "range": )" + range + "}")).range) << range;
  }
}

TEST(PunctualLights, TakeConesAsExportersRoundThem) {
  const Light hard = light_of(
      punctual_scene(R"({"type": "spot", "spot": {"innerConeAngle": 0.30000001192092896, "outerConeAngle": 0.3}})"));
  EXPECT_EQ(hard.inner_degrees, hard.outer_degrees);
  EXPECT_EQ(light_of(punctual_scene(R"({"type": "spot", "spot": {"outerConeAngle": 1.5708}})")).outer_degrees, 90);
}

TEST(Lights, ThatMakeNoSenseAreRefusedByName) {
  EXPECT_THAT(error_in(punctual_scene(R"({"type": "spot", "spot": {"innerConeAngle": 1}})")), HasSubstr("inner cone"));
  EXPECT_THAT(error_in(punctual_scene(R"({"type": "spot", "spot": {"outerConeAngle": 45}})")),
              HasSubstr("outerConeAngle"));
  EXPECT_THAT(error_in(punctual_scene(R"({"type": "point", "intensity": "1,5"})")),
              HasSubstr("/0/intensity is a JSON string"));
  EXPECT_THAT(error_in(punctual_scene(R"({"type": "laser"})")), HasSubstr("laser"));
  EXPECT_THAT(error_in(area_scene(R"({"type": "rect", "size": -1})")), HasSubstr("/0/size is -1"));
  EXPECT_THAT(error_in(area_scene(R"({"type": "rect", "color": [1, 1]})")), HasSubstr("/0/color has 2"));
  EXPECT_THAT(error_in(area_scene("")), HasSubstr("/light is 0, which is out of range"));
}

TEST(Hierarchy, ScalesMoveAndSizeAnAreaLightButNeverTurnIt) {
  // The parent turns a quarter about Y, which takes -Z to -X; the child a quarter about X, which takes -Z to +Y.
  const Light light = light_of(area_scene(R"({"type": "rect"})", R"(
      {"translation": [1, 0, 0], "rotation": [0, 1, 0, 1], "scale": [-2, 3, -5], "children": [1]},
      {"translation": [1, 1, 1], "rotation": [1, 0, 0, 1], )" + area +
                                                                     "}"));
  EXPECT_THAT(light.position, is_at(-4, 3, 2));
  EXPECT_THAT(light.direction, is_at(0, 1, 0));
  EXPECT_THAT(light.right, is_at(0, 0, -1));
  EXPECT_DOUBLE_EQ(light.height, 5);
}

TEST(Hierarchy, AMatrixKeepsItsZSide) {
  const auto under = [](const std::string& matrix) {
    return area_scene(R"({"type": "rect"})", R"({"matrix": [)" + matrix + R"(], "children": [1]}, {)" + area + "}");
  };
  EXPECT_THAT(light_of(under("-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1")).direction, is_at(0, 0, -1));
  EXPECT_THAT(light_of(under("1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1")).direction, is_at(0, 0, 1));
  EXPECT_THAT(light_of(under("1e-5,0,0,0, 0,1e-5,0,0, 0,0,1e-5,0, 0,0,0,1")).direction, is_at(0, 0, -1));
  const Light sheared = light_of(under("2,0,1,0, 0,1,1,0, 0,0,1,0, 0,0,0,1"));
  EXPECT_THAT(sheared.right, is_at(1, 0, 0));
  EXPECT_THAT(error_in(under("1,0,0,0, 0,1,0,0, 1,1,0,0, 0,0,0,1")), HasSubstr("/nodes/0/matrix is singular"));
}

TEST(Hierarchy, OnlyVisibleNodesOfTheDefaultSceneCount) {
  const std::string nodes = R"({"name": "elsewhere", )" + area + R"(},
      {"extensions": {"KHR_node_visibility": {"visible": false}}, "children": [2]},
      {"extensions": {"KHR_node_visibility": {"visible": true}, "EXT_lights_area": {"light": 0}}},
      {)" + area + "}";
  const Contents contents = TestFile().load(area_scene(R"({"type": "disk"})", nodes) +
                                            R"(, "scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1, 3]}])");
  ASSERT_EQ(contents.lights.size(), 1);
  EXPECT_EQ(contents.lights[0].name, "node3");
}

TEST(Hierarchy, MustBeTrees) {
  EXPECT_THAT(error_in(R"("nodes": [{}, {"children": [2]}, {"children": [1]}])"), HasSubstr("its own ancestor"));
  EXPECT_THAT(error_in(R"("nodes": [{"children": [0]}])"), HasSubstr("cycle"));
  EXPECT_THAT(error_in(R"("nodes": [{"children": [1, 2]}, {"children": [2]}, {}])"),
              HasSubstr("node 2 is a child of both"));
  EXPECT_THAT(error_in(R"("nodes": [{"children": [-1]}])"), HasSubstr("/nodes/0/children/0"));
  EXPECT_THAT(error_in(R"("scenes": [{"nodes": [0, 0]}])"), HasSubstr("twice"));
}

TEST(Hierarchy, MayBeAsDeepAsTheLimit) {
  const auto chain = [](std::size_t depth) {
    std::string nodes;
    for (std::size_t i = 1; i < depth; ++i)
      nodes += fmt::format(R"({{"translation": [1, 0, 0], "children": [{}]}},)", i);
    return area_scene(R"({"type": "rect"})", nodes + "{" + area + "}");
  };
  EXPECT_EQ(light_of(chain(max_depth)).position.x, max_depth - 1);
  EXPECT_THAT(error_in(chain(max_depth + 1)), HasSubstr("limit of 10000"));
}

class Animation : public testing::Test {
 protected:
  void add(const std::string& target, const std::string& interpolation, const std::vector<float>& times,
           const std::vector<float>& values, std::size_t components) {
    const int input = file_.accessor(times, 1);
    animations_ += fmt::format(R"({}{{"name": "take {}", "channels": [{{"sampler": 0, "target": {{{}}}}}],
                                  "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
                               animations_.empty() ? "" : ",", input, target, input, file_.accessor(values, components),
                               interpolation);
  }
  static std::string node(const std::string& path) { return R"("node": 0, "path": ")" + path + '"'; }
  static std::string pointer(const std::string& to) {
    return R"("path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" + to + R"("}})";
  }
  Contents at(std::optional<double> seconds, const std::optional<std::string>& only = {}) const {
    return file_.load(punctual_scene(R"({"type": "spot"})") + R"(, "animations": [)" + animations_ + "]",
                      {.seconds = seconds, .animation = only});
  }
  Light light_at(double seconds) const { return at(seconds).lights.at(0).light; }

 private:
  TestFile file_;
  std::string animations_;
};

TEST_F(Animation, LinearKeysAreHeldAtBothEnds) {
  add(node("translation"), "LINEAR", {1, 3}, {2, 0, 0, 6, 4, 0}, 3);
  EXPECT_THAT(light_at(0).position, is_at(2, 0, 0));
  EXPECT_THAT(light_at(1.5).position, is_at(3, 1, 0));
  EXPECT_THAT(light_at(1e300).position, is_at(6, 4, 0));
}

TEST_F(Animation, RotationsTakeTheShortArcAtAnEvenPace) {
  const auto half = static_cast<float>(std::sqrt(0.5));
  add(node("rotation"), "LINEAR", {0, 3}, {0, 0, 0, 1, 0, -half, 0, -half}, 4);
  EXPECT_THAT(light_at(1).direction, is_at(-0.5, 0, -std::sqrt(0.75)));
}

TEST_F(Animation, CubicTangentsAreRatesASecond) {
  // t cubed, which a Hermite spline holds exactly. The unused tangents are wild.
  add(pointer("/extensions/KHR_lights_punctual/lights/0/intensity"), "CUBICSPLINE", {1, 3}, {99, 1, 3, 27, 27, 99}, 1);
  EXPECT_NEAR(light_at(1.5).intensity, 3.375, 1e-12);
  EXPECT_EQ(light_at(5).intensity, 27);
}

TEST_F(Animation, ALightThatOvershootsIsDarkButAPositionMayBeNegative) {
  add(pointer("/extensions/KHR_lights_punctual/lights/0/intensity"), "CUBICSPLINE", {0, 1}, {0, 0, -8, 0, 1, 0}, 1);
  add(node("translation"), "CUBICSPLINE", {0, 1}, {0, 0, 0, 0, 0, 0, -8, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}, 3);
  EXPECT_EQ(light_at(0.5).intensity, 0);
  EXPECT_EQ(light_at(0.5).position.x, -0.5);
}

TEST_F(Animation, PointersReachPropertiesThatTheFileLeftOut) {
  add(pointer("/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle"), "LINEAR", {0, 2}, {0.25, 0.75}, 1);
  add(pointer("/extensions/KHR_lights_punctual/lights/0/color"), "STEP", {0, 2}, {1, 0, 0, 0, 1, 0}, 3);
  add(pointer("/nodes/0/extensions/KHR_node_visibility/visible"), "STEP", {0, 1.1F}, {1, 0}, 1);
  add(pointer("/extensions/X_fur/length"), "STEP", {0}, {1}, 1);
  EXPECT_DOUBLE_EQ(light_at(1).outer_degrees, degrees(0.5));
  EXPECT_EQ(light_at(1).color, Rgb(1, 0, 0));
  EXPECT_TRUE(at(1.1).lights.empty());
  EXPECT_THAT(at(0).left_out, ElementsAre("animation of /extensions/X_fur/length"));
}

TEST_F(Animation, TheFirstDecidesUnlessOneIsChosen) {
  add(node("translation"), "STEP", {0}, {1, 0, 0}, 3);
  add(node("translation"), "STEP", {0}, {2, 0, 0}, 3);
  EXPECT_EQ(light_at(0).position.x, 1);
  EXPECT_EQ(at(0, "take 2").lights[0].light.position.x, 2);
  EXPECT_EQ(at(0, "1").lights[0].light.position.x, 2);
  EXPECT_THAT(error_of([&] { at(0, "run"); }), HasSubstr("0 'take 0', 1 'take 2'"));
}

TEST_F(Animation, PlaysOnlyWhenAskedFor) {
  add(node("translation"), "STEP", {0}, {1, 0, 0}, 3);
  EXPECT_EQ(at(std::nullopt).lights[0].light.position.x, 0);
  EXPECT_EQ(at(std::nullopt, "0").lights[0].light.position.x, 1);
}

TEST_F(Animation, RefusesAPointerAtNothing) {
  add(pointer("/extensions/KHR_lights_punctual/lights/7/range"), "STEP", {0}, {1}, 1);
  EXPECT_THAT(error_of([&] { at(0); }), HasSubstr("lights/7/range, which is out of range"));
}

TEST_F(Animation, RefusesKeysThatDoNotPairUp) {
  add(node("scale"), "CUBICSPLINE", {0, 1}, {1, 1, 1, 2, 2, 2}, 3);
  EXPECT_THAT(error_of([&] { at(0); }), HasSubstr("has 2 times, but 2 values"));
}

}  // namespace
}  // namespace lux::gltf
