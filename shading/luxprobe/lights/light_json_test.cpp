#include "luxprobe/lights/light_json.h"

#include "luxprobe/lights/dice_test.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

TEST(LightJson, ACaseRoundTripsToTheLastBit) {
  for_random_lights([](const Light& light, Dice& dice) {
    Case written{light, {.position = dice.vector(-1e9, 1e9)}};
    const double normal_length = dice.decades(1e-30, 1e30);
    written.surface.normal = normal_length * dice.vector(-1, 1);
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
