// luxprobe render: what it leaves in its folder, and --verify on shaders whose faults are hard to see in the picture.
#include <gmock/gmock.h>

#include <algorithm>

#include "luxprobe/base/process.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using namespace std::string_literals;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

// A glossy triangle seen from above, under a floodlight, a dim candle, and a panel whose reflection is out of view.
constexpr const char* scene = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3, 4]}],
  "nodes": [{"mesh": 0, "translation": [-5, -5, 0], "scale": [20, 20, 1]}, {"camera": 0, "translation": [0, 0, 5]},
    {"name": "Flood", "translation": [0, 0, 10], "extensions": {"KHR_lights_punctual": {"light": 0}}},
    {"name": "Candle", "translation": [0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 1}}},
    {"name": "Panel", "translation": [4, 0, 3], "extensions": {"EXT_lights_area": {"light": 0}}}],
  "extensions": {"EXT_lights_area": {"lights": [{"type": "rect"}]}, "KHR_lights_punctual": {"lights": [
    {"type": "point", "intensity": 1e6}, {"type": "point", "intensity": 0.1, "range": 3}]}},
  "cameras": [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 1, "zfar": 9}}],
  "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.1}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

ProcessResult verify_with(const std::string& body, std::vector<std::string> words = {},
                          const std::string& size = "8x8") {
  const ScratchDir folder;
  const Path shader = folder.write(
      "shader.glsl",
      "#include <luxprobe/material.glsl>\nLuxLighting lux_shade(LuxLight light, LuxSurface surface) {" + body + "}");
  words.insert(words.begin(), {"render", folder.write("scene.gltf", scene).string(), (folder.path() / "out").string(),
                               "--size", size, "--verify", "--shader", shader.string()});
  return run_process(built_program("luxprobe"), words);
}

class Render : public testing::Test {
 protected:
  ProcessResult render(std::vector<std::string> words) const {
    words.insert(words.begin(), {"render", folder.write("scene.gltf", scene), folder / "out", "--size", "8x8"});
    return run_process(built_program("luxprobe"), words, {.environment = {{"LC_ALL", "de_DE.UTF-8"}}});
  }

  std::vector<std::string> files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "out")) {
      if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(folder / "out"));
    }
    return names;
  }

  ScratchDir folder;
};

TEST_F(Render, LeavesNothingOfAnEarlierRunAndAllOfTheUsersFiles) {
  const ProcessResult first = render({"--verify", "--slots", "2", "--illuminance"});
  ASSERT_EQ(first.exit_code, 0) << first.out << first.err;
  folder.write("out/illuminance.png", "the user's, in place of ours");
  folder.write("out/verify/disk_diffuse.png", "the user's, under a name that another scene would use");
  ASSERT_EQ(render({}).exit_code, 0);
  EXPECT_THAT(render({"--illuminance"}).err, HasSubstr("illuminance.png was not written by luxprobe"));
  ASSERT_EQ(render({}).exit_code, 0);
  EXPECT_THAT(files(), UnorderedElementsAre("illuminance.png", "verify/disk_diffuse.png", "render.png", "render.exr",
                                            ".luxprobe-files"));

  folder.write("out/results.json", "{}");
  EXPECT_EQ(render({"--verify", "--shader", folder / "absent.glsl"}).exit_code, 2);
  EXPECT_THAT(files(),
              UnorderedElementsAre("illuminance.png", "verify/disk_diffuse.png", "results.json", ".luxprobe-files"));
}

TEST_F(Render, SparesAnEarlierRenderThatIsNowATexture) {
  ASSERT_EQ(render({}).exit_code, 0);
  const std::string picture = read_file(folder / "out/render.png", 1 << 20);
  std::string textured = scene;
  textured.insert(textured.find("\"metallicFactor"), R"("baseColorTexture": {"index": 0}, )");
  textured.insert(1, R"("textures": [{"source": 0}], "images": [{"uri": "out/render.png"}], )");
  const ProcessResult result =
      run_process(built_program("luxprobe"), {"render", folder.write("textured.gltf", textured), folder / "out"});
  EXPECT_THAT(result.err, HasSubstr("render.png is also an input"));
  EXPECT_EQ(read_file(folder / "out/render.png", 1 << 20), picture);
}

TEST_F(Render, GivesNoLuxForALightThatHasNoUnits) {
  EXPECT_THAT(render({"--illuminance", "--set", "Candle.model=wrap"}).err, HasSubstr("has no units"));
}

TEST_F(Render, MarksTheWrongSamplesOnTheRenderItself) {
  const Path shader = folder.write("dim on the right.glsl", R"(#include <luxprobe/lighting.glsl>
    LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
      if (surface.position.x > 0.5) light.intensity *= 0.9;
      return lux_evaluate(light, surface);
    })");
  ASSERT_EQ(render({"--verify", "--shader", shader}).exit_code, 1);
  const ProbeResult result = read_results_json(folder / "out/results.json").probes.at(0);
  const FrameResult& picture = result.illustrations.at(0);
  EXPECT_EQ(std::pair(picture.rendered.picture, result.sheet), std::pair("render.png"s, "verify/summary.png"s));
  const auto on_the_right = [](const std::array<int, 2>& mark) { return mark[0] >= 6; };
  EXPECT_EQ(std::ranges::count_if(picture.marks, on_the_right), 16);
  EXPECT_EQ(result.shader, shader);
}

// The floodlight is a sun, 2 degrees wide.
ProbeResult verify_under_a_wide_sun(std::vector<std::string> words) {
  const ScratchDir folder;
  std::string sunny = scene;
  const std::string flood = R"("point", "intensity": 1e6)";
  sunny.replace(sunny.find(flood), flood.size(), R"("directional", "intensity": 100)");
  words.insert(words.begin(), {"render", folder.write("scene.gltf", sunny).string(), (folder / "out").string(),
                               "--size", "8x8", "--verify", "--set", "Flood.angle_degrees=2"});
  const ProcessResult result = run_process(built_program("luxprobe"), words);
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  return read_results_json(folder / "out/results.json").probes.at(0);
}

TEST(Verify, LooksAtAWideSunAlongItsDirection) {
  const ProbeResult verdict = verify_under_a_wide_sun({"--set", "Flood.direction=1,0,-1"});
  const auto reflection = std::ranges::find(verdict.checks, "directional reflection", &CheckResult::name);
  ASSERT_NE(reflection, verdict.checks.end());
  EXPECT_EQ(reflection->limit, 0.035);
}

TEST(Verify, PassesAWideSunThatLightsNothing) {
  EXPECT_EQ(verify_under_a_wide_sun({"--shadows", "--set", "Flood.direction=0,0,1"}).status, Status::pass);
}

TEST(Verify, JudgesEveryAspectOfAWideSunBesideAThinOne) {
  // The wide one is off, so that the headlight's shadows are nearer to their limit than its reflection is.
  const ProbeResult verdict =
      verify_under_a_wide_sun({"--shadows", "--headlight", "100", "--set", "Flood.intensity=0"});
  for (const std::string check : {"directional reflection", "directional shadows"}) {
    EXPECT_EQ(std::ranges::count(verdict.checks, check, &CheckResult::name), 1) << check;
  }
}

TEST(Verify, PassesTheShadowsOfADenseMeshAndLeavesItOutOfTheResults) {
  const ScratchDir out;
  const ProcessResult process =
      run_process(built_program("luxprobe"),
                  {"render", source_path("docs/room.gltf"), out.path(), "--size", "48x27", "--shadows", "--verify"});
  EXPECT_EQ(process.exit_code, 0) << process.out << process.err;
  EXPECT_THAT(process.out, ContainsRegex("Pass +rect shadows"));
  EXPECT_LT(std::filesystem::file_size(out / "results.json"), 100'000U);
}

TEST(Verify, PassesTheCore) {
  const ProcessResult result = verify_with("return lux_evaluate(light, surface);");
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST(Verify, FindsFaultsThatTheImageHides) {
  const ProcessResult result = verify_with(R"(
      if (light.type == LUX_POINT && light.range > 100.0) surface.f0 = sqrt(surface.f0) * 0.02 + surface.f0 * 0.98;
      if (light.range < 100.0) light.range *= 1.01;
      LuxLighting lighting = lux_evaluate(light, surface);
      if (light.type == LUX_RECT) lighting.specular *= 0.95;
      return lighting;)");
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(result.out, Not(ContainsRegex("Fail +render")));
  for (const std::string check : {"point diffuse", "point specular", "rect reflection"}) {
    EXPECT_THAT(result.out, ContainsRegex("Fail +" + check));
  }
  EXPECT_THAT(result.out, HasSubstr("under 'Candle'"));
  EXPECT_THAT(result.out, HasSubstr("under 'Flood'"));
}

TEST(Verify, JudgesTheLightsThatHaveNoSlot) {
  const ProcessResult result = verify_with(
      "if (light.range < 100.0) light.range *= 1.1; return lux_evaluate(light, surface);", {"--slots", "1"});
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("under 'Candle'"));
}

TEST(Verify, JudgesALightThatFallsBetweenTheSamples) {
  const auto with_gain = [](const std::string& gain, const std::string& height, std::vector<std::string> words = {}) {
    // At a height of 5 cm, it lights the pixel (64, 63) alone.
    words.insert(words.end(), {"--verify-pixels", "64", "--set", "Candle.range=0.051", "--set",
                               "Candle.position=0.0078,0.0078," + height});
    return verify_with("if (light.range < 1.0) light.intensity *= " + gain + "; return lux_evaluate(light, surface);",
                       words, "128x128");
  };
  for (const std::string slots : {"3", "1"}) {
    const ProcessResult wrong = with_gain("1.1", "0.05", {"--slots", slots});
    EXPECT_EQ(wrong.exit_code, 1) << wrong.err;
    EXPECT_THAT(wrong.out, HasSubstr("pixel (64, 63) of render.png, under 'Candle'"));
  }
  EXPECT_EQ(with_gain("1.0", "0.05").exit_code, 0);
  EXPECT_EQ(with_gain("1.0", "0.06").exit_code, 0);
}

TEST(Verify, FollowsTheDeclaredConventions) {
  const ScratchDir folder;
  const auto declaring = [&](const std::string& conventions, const std::string& body) {
    const Path budgets = folder.write("mine.toml", "[conventions]\n" + conventions);
    return verify_with(body + "return lux_evaluate(light, surface);", {"--budgets", budgets.string()});
  };
  const ProcessResult rough = declaring("least_roughness = 0.3", "surface.roughness = max(surface.roughness, 0.3);");
  EXPECT_EQ(rough.exit_code, 0) << rough.out << rough.err;
  EXPECT_EQ(declaring("least_roughness = 0.3", "").exit_code, 1);
  EXPECT_EQ(declaring("falloff = 'windowed'", "").exit_code, 0);  // It reads the falloff that it is handed.
  const ProcessResult dimmed = declaring("diffuse = 'less_f0'", R"(
      LuxLighting lit = lux_evaluate(light, surface);
      if (light.type >= 0) return LuxLighting(lit.diffuse * (1.0 - surface.f0), lit.specular);)");
  EXPECT_EQ(dimmed.exit_code, 0) << dimmed.out << dimmed.err;
}

TEST(Verify, JudgesAShadersWholeMaterials) {
  const auto with_color = [](const std::string& color) {
    return verify_with(R"(return lux_evaluate(light, surface); }
      vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
        LuxLighting lit = lux_shade_material(light, surface, material);
        return )" + color +
                       ";");
  };
  const ProcessResult right = with_color("lit.diffuse + lit.specular");
  EXPECT_EQ(right.exit_code, 0) << right.out << right.err;
  const ProcessResult dim = with_color("0.95 * (lit.diffuse + lit.specular)");
  EXPECT_THAT(dim.out, ContainsRegex("Fail +point materials"));
  EXPECT_THAT(dim.out, ContainsRegex("Fail +rect materials"));
  EXPECT_EQ(with_color("vec3(0)").exit_code, 1);
}

}  // namespace
}  // namespace lux
