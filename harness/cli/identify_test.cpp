// luxprobe identify, from a shader's text to a green run.
#include <gmock/gmock.h>

#include "luxprobe/base/process.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

constexpr std::string_view engine_shader = R"(
#include <luxprobe/types.glsl>
float fifth(float x) { return x * x * x * x * x; }
LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type != LUX_POINT) return LuxLighting(vec3(0), vec3(0));
  vec3 offset = light.position - surface.position, n = surface.normal, v = surface.view;
  float d = max(length(offset), 1e-15), reach = min(d / light.range, 1.0);
  vec3 l = offset / d, h = (l + v) / max(length(l + v), 1e-15);
  vec3 lux = light.intensity * (1.0 - reach * reach * reach * reach) / (d * d + 0.25 + LEAK * d);
  float nl = clamp(dot(n, l), 0.0, 1.0), nv = clamp(dot(n, v), 1e-4, 1.0), vh = clamp(dot(v, h), 0.0, 1.0);
  float roughness = max(surface.roughness, 0.089), a = roughness * roughness, gain = 2.0 * roughness * vh * vh - 0.5;
  float root = a / max(dot(cross(n, h), cross(n, h)) + a * a * dot(n, h) * dot(n, h), 1e-10);
  float burley = (1.0 + gain * fifth(1.0 - nl)) * (1.0 + gain * fifth(1.0 - nv));
  vec3 fresnel = mix(surface.f0, vec3(1), fifth(1.0 - vh));
  return LuxLighting(lux * nl * burley, lux * nl * fresnel * root * root * 0.5 / mix(2.0 * nl * nv, nl + nv, a));
})";

class IdentifyCommand : public testing::Test {
 protected:
  ProcessResult luxprobe(std::vector<std::string> words, const std::string& leak = "0.0") const {
    words.insert(words.end(), {"--shader", shader.string(), "-D", "LEAK=" + leak});
    return run_process(built_program("luxprobe"), words, {});
  }

  ScratchDir folder;
  Path shader = folder.write("mine.glsl", engine_shader);
  std::string budgets = (folder.path() / "mine.toml").string();
};

TEST_F(IdentifyCommand, WritesBudgetsUnderWhichARunIsGreen) {
  const ProcessResult result = luxprobe({"identify", budgets});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_THAT(result.out, HasSubstr("falloff 1/(d^2 + 0.25); Burley diffuse; GGX with Hammon's masking"));
  EXPECT_EQ(read_text(budgets), R"(format = 1

[supports]
lights = ["point"]
lobes = ["diffuse", "specular"]

[conventions]
window = "linear"
distance = "softened"
diffuse = "burley"
masking = "hammon"
softening = 0.5
least_roughness = 0.089
scale = "pi"
)");
  const ProcessResult run =
      luxprobe({"run", (folder.path() / "out").string(), "whole_domain", "punctual_falloff", "--budgets", budgets});
  EXPECT_EQ(run.exit_code, 0) << run.out;
}

TEST_F(IdentifyCommand, AllowsForTheRoundingOfALobeThatIsNarrowerThanTheCores) {
  std::string sharper(engine_shader);
  write_file(shader, sharper.replace(sharper.find("0.089"), 5, "0.005"));
  const ProcessResult result = luxprobe({"identify", budgets});
  EXPECT_EQ(result.exit_code, 0) << result.out;
  EXPECT_THAT(read_text(budgets), HasSubstr("least_roughness = 0.005\n"));
}

TEST_F(IdentifyCommand, WritesTheOtherPartsWhenOneFollowsNoEntry) {
  const std::string before = "\xEF\xBB\xBF# Ours.\r\n[supports]\r\nlights = ['point']\r\nlobes = ['diffuse']\r\n";
  write_file(budgets, before);
  const ProcessResult result = luxprobe({"identify", budgets}, "0.01");
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("not found distance: the nearest"));
  EXPECT_EQ(read_file(budgets, 1000),
            before + "\r\n[conventions]\r\nwindow = \"linear\"\r\ndiffuse = \"burley\"\r\nleast_roughness = 0.089\r\n");
}

TEST_F(IdentifyCommand, WritesNothingForAShaderThatDoesNotCompile) {
  EXPECT_EQ(luxprobe({"identify", budgets}, "(").exit_code, 2);
  EXPECT_FALSE(std::filesystem::exists(budgets));
}

TEST_F(IdentifyCommand, AnEnvironmentThatIsAddedLaterIsJudged) {
  ASSERT_EQ(luxprobe({"identify", budgets}).exit_code, 0);
  write_file(shader, std::string(engine_shader) + R"(
    LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0), vec3(0)); })");
  const ProcessResult run = luxprobe({"run", (folder / "out").string(), "environment_energy", "--budgets", budgets});
  EXPECT_EQ(run.exit_code, 1) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("all black"));
}

}  // namespace
}  // namespace lux
