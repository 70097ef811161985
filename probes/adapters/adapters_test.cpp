// The worked examples, run as the docs say to run them.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <regex>

#include "luxprobe/base/process.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Path example(std::string_view name) { return source_path("probes/adapters") / name; }
Path made(std::string_view name) { return built_program("..") / "adapters" / name; }

ProcessResult luxprobe(Words words, const Words& more = {}) {
  words.insert(words.end(), more.begin(), more.end());
  return run_process(built_program("luxprobe"), words);
}

Words engine_in(const Path& shader) {
  return {"--shader", shader, "--texture", "horizonTable=" + made("horizon.exr").string(), "--uniform", "exposure=1"};
}

void expect_pass_only_with_its_budgets(const Path& shader) {
  const ScratchDir out;
  const ProcessResult within = luxprobe({"run", out.path(), "--budgets", example("budgets.toml")}, engine_in(shader));
  EXPECT_EQ(within.exit_code, 0) << within.out << within.err;
  const RunResult run = read_results_json(out / "results.json");
  EXPECT_GE(std::ranges::count(run.probes, Status::pass, &ProbeResult::status), 6);

  const ProcessResult without = luxprobe({"run", out.path(), "wall_evenness", "--validate"}, engine_in(shader));
  EXPECT_EQ(without.exit_code, 1) << without.err;
  EXPECT_THAT(without.out, HasSubstr("1/pi"));
  EXPECT_THAT(without.out, testing::Not(HasSubstr("validation layer")));
}

TEST(Adapters, Glsl) { expect_pass_only_with_its_budgets(example("glsl/adapter.glsl")); }

TEST(Adapters, Hlsl) { expect_pass_only_with_its_budgets(made("hlsl.spv")); }

TEST(Adapters, ASplitSumIsIdentifiedAndThenPasses) {
  const ScratchDir folder;
  const Path budgets = folder.write("budgets.toml", "[supports]\nlights = ['environment']\n");
  const Words shader{"--shader", example("glsl/split_sum.glsl").string()};
  const ProcessResult identified = luxprobe({"identify", budgets.string()}, shader);
  EXPECT_EQ(identified.exit_code, 0) << identified.out << identified.err;
  EXPECT_THAT(read_text(budgets), testing::AllOf(HasSubstr(R"(sky_diffuse = "harmonics")"),
                                                 HasSubstr(R"(sky_lobe = "split_sum_dominant")")));
  const ProcessResult run = luxprobe(
      {"run", (folder / "out").string(), "environment_energy", "environment_shape", "--budgets", budgets.string()},
      shader);
  EXPECT_EQ(run.exit_code, 0) << run.out << run.err;
  EXPECT_THAT(read_results_json(folder / "out/results.json").probes,
              testing::Each(testing::Field(&ProbeResult::status, Status::pass)));
}

TEST(Adapters, HlslWithAWholeMaterial) {
  const ScratchDir folder;
  const Path source = folder.write("whole.hlsl", R"(#define LUX_HAS_MATERIAL
    #include "luxprobe.hlsli"
    LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return (LuxLighting)0; }
    float3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) { return material.base_color; })");
  const ProcessResult compiler = run_process(
      "glslangValidator", {"-D", "-V", "-S", "frag", "-e", "main", "-I" + example("hlsl").string(),
                           "-I" + source_path("shading/glsl").string(), source, "-o", folder / "whole.spv"});
  ASSERT_EQ(compiler.exit_code, 0) << compiler.out;
  const Path budgets = folder.write("b.toml", "supports.without = ['clearcoat', 'sheen', 'diffuse_transmission']");
  luxprobe({"run", folder / "out", "material_layers", "--shader", folder / "whole.spv", "--budgets", budgets});

  std::map<std::string, Status> statuses;
  const RunResult run = read_results_json(folder / "out/results.json");
  for (const CheckResult& check : run.probes.at(0).checks) statuses[check.name] = check.status;
  EXPECT_EQ(statuses.at("anisotropy: against the reference"), Status::fail);
  EXPECT_EQ(statuses.at("clearcoat"), Status::skip);
  EXPECT_FALSE(statuses.contains("Blinn-Phong: against the reference"));
  // Under two suns, the middle of the ball shows its colour twice.
  const RgbImage ball = to_linear_rgb(read_image(folder / "out/material_layers/metal_ball.exr"));
  EXPECT_FLOAT_EQ(*std::ranges::max_element(ball.values), 1.4F);
}

// In a copy, so that the checkout stays clean.
void install(const std::string& adapter, const ScratchDir& folder) {
  std::filesystem::copy(example(adapter), folder / adapter);
  const ProcessResult npm =
      run_process("npm", {"install", "--prefix", folder / adapter, "--omit=dev", "--omit=optional", "--no-audit"});
  ASSERT_EQ(npm.exit_code, 0) << npm.err;
}

TEST(Wgsl, TheExamplePassesAndAFaultInItIsNamed) {
  const ScratchDir folder;
  ASSERT_NO_FATAL_FAILURE(install("wgsl", folder));
  const Path scenes = folder / "scenes";
  const Path budgets = example("wgsl/budgets.toml");
  ASSERT_EQ(luxprobe({"export", scenes, "whole_domain", "spot_cone", "--budgets", budgets}).exit_code, 0);
  const auto answer_with = [&](const std::string& old, const std::string& with) {
    std::string engine = read_text(example("wgsl/engine.wgsl"));
    return run_process("env", {"LUXPROBE=" + built_program("luxprobe").string(),
                               "VK_DRIVER_FILES=/usr/lib/chromium/vk_swiftshader_icd.json", "node",
                               folder / "wgsl/answer.js", scenes, example("wgsl/adapter.wgsl"),
                               folder.write("mine.wgsl", engine.replace(engine.find(old), old.size(), with)),
                               "--resources", folder / "wgsl/resources.js"});
  };
  const auto verdict = [&] { return luxprobe({"judge", scenes, folder / "out", "--budgets", budgets}); };

  const ProcessResult node = answer_with("", "");
  ASSERT_EQ(node.exit_code, 0) << node.err;
  const ProcessResult right = verdict();
  EXPECT_EQ(right.exit_code, 0) << right.out << right.err;
  answer_with(" / PI", "");
  EXPECT_THAT(verdict().out, HasSubstr("1/pi"));
  EXPECT_THAT(answer_with("3.14159265", "tau").err, HasSubstr("mine.wgsl:3: "));
  EXPECT_NE(verdict().exit_code, 0);
}

// WGSL cannot include types.glsl.
TEST(Wgsl, ThePreludeKeepsToTheCoresTypes) {
  const auto all = [](const std::string& text, const char* pattern, const char* format) {
    const std::regex expression(pattern);
    Words found;
    for (std::sregex_iterator match(text.begin(), text.end(), expression), end; match != end; ++match) {
      found.push_back(match->format(format));
    }
    return found;
  };
  const std::string glsl = read_text(source_path("shading/glsl/luxprobe/types.glsl"));
  const std::string wgsl = read_text(example("wgsl/luxprobe.wgsl"));
  EXPECT_THAT(all(wgsl, R"(const (\w+) = (.+);)", "$1=$2"),
              testing::IsSubsetOf(all(glsl, R"(const \w+ (\w+) = ([^f;]+))", "$1=$2")));

  Words fields = all(glsl.substr(0, glsl.find("struct LuxMaterial")), R"(\n  \w+ (\w+);)", "$1");
  std::ranges::replace(fields, std::string("type"), std::string("kind"));
  fields.erase(std::ranges::find(fields, "samples") + 1);  // The spare one.
  EXPECT_EQ(all(wgsl.substr(0, wgsl.find("struct LuxCase")), R"(\n  (\w+): )", "$1"), fields);
}

class ThreeJs : public testing::Test {
 protected:
  void SetUp() override { install("web", folder); }

  void render(const Words& probes, const Words& flags = {}) {
    std::filesystem::remove_all(folder / "scenes");
    ASSERT_EQ(luxprobe({"export", folder / "scenes", "--budgets", budgets}, probes).exit_code, 0);
    Words words = {folder / "web/render.js", "threejs", folder / "scenes"};
    words.insert(words.end(), flags.begin(), flags.end());
    const ProcessResult node = run_process("node", words);
    ASSERT_EQ(node.exit_code, 0) << node.err;
  }

  ProcessResult judge(const Words& more = {}) {
    return luxprobe({"judge", folder / "scenes", folder / "out", "--budgets", budgets}, more);
  }

  void edit_engine(const std::string& old, const std::string& with) {
    const std::string file = "web/node_modules/three/build/three.module.js";
    std::string source = read_text(folder / file);
    folder.write(file, source.replace(source.find(old), old.size(), with));
  }

  ScratchDir folder;
  Path budgets = example("web/threejs.toml");
};

TEST_F(ThreeJs, IsGreenOnceApprovedAndRedWithABrighterHighlight) {
  const Words probes = {"quadrature_match", "spot_cone", "highlight_shape"};
  const Words golden = {"--golden", folder / "goldens"};
  render(probes);
  const ProcessResult as_it_is = judge();
  EXPECT_EQ(as_it_is.exit_code, 1) << as_it_is.err;
  EXPECT_THAT(as_it_is.out, HasSubstr("rect diffuse: "));
  EXPECT_THAT(read_text(folder / "out/results.csv"), HasSubstr("spot_cone,Pass"));

  ASSERT_EQ(luxprobe({"approve", folder / "goldens", folder / "out", "--accept-failures"}).exit_code, 0);
  const ProcessResult approved = judge(golden);
  EXPECT_EQ(approved.exit_code, 0) << approved.out << approved.err;

  edit_engine("lightColor * fresnel *", "1.05 * lightColor * fresnel *");
  render(probes);
  EXPECT_EQ(judge(golden).exit_code, 1);
  const std::string statuses = read_text(folder / "out/results.csv");
  EXPECT_THAT(statuses, HasSubstr("highlight_shape,Fail"));
  EXPECT_THAT(statuses, HasSubstr("quadrature_match,ExpectedFail"));
}

TEST_F(ThreeJs, ItsGltfLoaderDropsAreaLights) {
  render({"wall_evenness"}, {"--gltf"});
  const ProcessResult result = judge();
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("loaded"));
  EXPECT_THAT(result.out, testing::Not(HasSubstr("physical point")));
}

}  // namespace
}  // namespace lux
