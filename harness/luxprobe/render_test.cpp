// `luxprobe lights` and `luxprobe render`, as a user runs them.
#include <gmock/gmock.h>

#include <sstream>

#include "luxprobe/lights/light_json.h"
#include "luxprobe/support/process.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Room : public testing::Test {
 protected:
  // The room of the docs, lit by all four shapes.
  ProcessResult run(const std::string& subcommand, const std::vector<std::string>& flags) const {
    std::vector<std::string> words{subcommand, source_path("docs/room.gltf")};
    if (subcommand == "render") words.insert(words.end(), {out.path(), "--size", "48x27"});
    words.insert(words.end(),
                 {"--set", "Globe.shape=sphere", "--set", "Neon.shape=tube", "--set", "Neon.thickness=0.06"});
    words.insert(words.end(), flags.begin(), flags.end());
    return run_process(built_program("luxprobe"), words);
  }

  // The core, with `change` made to what it returns.
  std::string shader_with(const std::string& change) const {
    return out.write("shader.glsl",
                     "#include <luxprobe/lighting.glsl>\n"
                     "LuxLighting lux_shade(LuxLight light, LuxSurface surface) {\n"
                     "  LuxLighting lit = lux_evaluate(light, surface);\n" +
                         change + "\nreturn lit; }\n");
  }

  ScratchDir out;
};

TEST_F(Room, LightsAreLinesThatEvalReads) {
  const ProcessResult result = run("lights", {});
  ASSERT_EQ(result.exit_code, 0) << result.err;
  std::istringstream lines(result.out);
  std::vector<LightType> types;
  for (std::string line; std::getline(lines, line);) types.push_back(parse_light(line).type);
  EXPECT_THAT(types, testing::ElementsAre(LightType::rect, LightType::disk, LightType::sphere, LightType::tube));
}

TEST_F(Room, RendersAndVerifies) {
  const ProcessResult result =
      run("render", {"--verify", "--validate", "--emitters", "--gizmos", "--illuminance", "--slots", "4"});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_THAT(result.out, Not(HasSubstr("Reaches no")));
  for (const char* file : {"render.png", "render.exr", "illuminance.png", "illuminance.exr", "dropped.png",
                           "report.html", "results.json", "junit.xml", "verify/render_diffuse.error.png"}) {
    EXPECT_TRUE(std::filesystem::exists(out / file)) << file;
  }
}

TEST_F(Room, ALightThatFacesTheWrongWayIsPointedOut) {
  EXPECT_THAT(run("render", {"--set", "Window.position=-4,1,0", "--set", "Window.direction=-1,0,0"}).out,
              HasSubstr("Reaches no visible surface (it faces away from everything in view): 'Window'"));
}

TEST_F(Room, AFaultInADimLampFailsUnlessItIsBudgeted) {
  const std::string shader = shader_with(
      "if (light.type == LUX_TUBE) lit.diffuse *= 1.005;\n"
      "if (light.type == LUX_DISK) lit.specular *= 1.06;\n"
      "lit.diffuse *= 2.0; lit.specular *= 2.0;");
  const auto verify_with = [&](const std::string& limits) {
    return run("render", {"--verify", "--set", "Neon.intensity=0.001", "--shader", shader, "--budgets",
                          out.write("budgets.toml", "format = 1\n[conventions]\nscale = 2\n" + limits)});
  };
  const ProcessResult strict = verify_with("");
  EXPECT_EQ(strict.exit_code, 1) << strict.err;
  EXPECT_THAT(strict.out,
              AllOf(HasSubstr("Fail  tube diffuse"), HasSubstr("Fail  disk specular"),
                    HasSubstr("Pass  render diffuse"), ContainsRegex("pixel .[0-9]+, [0-9]+. of render.png")));
  EXPECT_EQ(verify_with("[limits.verify]\n'tube diffuse' = 0.01\n'disk specular' = 0.1\n").exit_code, 0);
}

TEST_F(Room, ARunThatCannotJudgeLeavesNoEarlierVerdict) {
  ASSERT_EQ(run("render", {"--verify", "--verify-pixels", "64"}).exit_code, 0);
  const ProcessResult dark = run("render", {"--verify", "--set", "*.intensity=0"});
  EXPECT_EQ(dark.exit_code, 2);
  EXPECT_THAT(dark.err, HasSubstr("nothing to verify"));
  EXPECT_FALSE(std::filesystem::exists(out / "results.json"));
}

}  // namespace
}  // namespace lux
