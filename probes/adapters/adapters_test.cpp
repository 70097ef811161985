// The worked examples, run as the docs say to run them.
#include <gmock/gmock.h>

#include "luxprobe/base/process.h"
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

class ThreeJs : public testing::Test {
 protected:
  // In a copy, so that the checkout stays clean.
  void SetUp() override {
    std::filesystem::copy(example("threejs"), folder / "threejs");
    const ProcessResult npm =
        run_process("npm", {"install", "--prefix", folder / "threejs", "--omit=dev", "--no-audit"});
    ASSERT_EQ(npm.exit_code, 0) << npm.err;
  }

  void render(const Words& probes, const Words& flags = {}) {
    ASSERT_EQ(luxprobe({"export", folder / "scenes", "--budgets", budgets}, probes).exit_code, 0);
    Words words = {folder / "threejs/render.js", folder / "scenes"};
    words.insert(words.end(), flags.begin(), flags.end());
    const ProcessResult node = run_process("node", words);
    ASSERT_EQ(node.exit_code, 0) << node.err;
  }

  ProcessResult judge(const std::string& budgets_text) {
    return luxprobe({"judge", folder / "scenes", folder / "out", "--budgets", folder.write("b.toml", budgets_text)});
  }

  std::string supports_alone() const {
    const std::string text = read_text(budgets);
    return text.substr(0, text.find("[conventions]"));
  }

  ScratchDir folder;
  Path budgets = example("threejs/budgets.toml");
};

TEST_F(ThreeJs, PassesWithItsBudgetsAndIsExplainedWithout) {
  render({});
  const ProcessResult within = judge(read_text(budgets));
  EXPECT_EQ(within.exit_code, 0) << within.out << within.err;

  const ProcessResult without = judge(supports_alone());
  EXPECT_EQ(without.exit_code, 1) << without.err;
  EXPECT_THAT(without.out, HasSubstr("smoothstep"));
  EXPECT_THAT(without.out, HasSubstr("faded as a sphere"));
}

TEST_F(ThreeJs, ItsGltfLoaderDropsAreaLights) {
  render({"wall_evenness"}, {"--gltf"});
  const ProcessResult result = judge(supports_alone());
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("loaded"));
  EXPECT_THAT(result.out, testing::Not(HasSubstr("physical point")));
}

}  // namespace
}  // namespace lux
