// The proof that the probes work: each wrong shader here fails the probe that it names, and each right one passes all.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "luxprobe/base/process.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

std::vector<Path> shaders_in(std::string_view folder) {
  std::vector<Path> shaders;
  for (const Path& file : std::filesystem::directory_iterator(source_path(folder))) {
    if (file.extension() == ".glsl") shaders.push_back(file);
  }
  std::ranges::sort(shaders);
  return shaders;
}

// The rest of the shader's line that starts "// KEY: ", if it has one.
std::string declared(const Path& shader, const std::string& key) {
  const std::string text = read_file(shader, max_text_bytes);
  const std::string marker = "\n// " + key + ": ";
  const std::size_t at = text.find(marker);
  if (at == std::string::npos) return "";
  const std::size_t start = at + marker.size();
  return text.substr(start, text.find_first_of("\r\n", start) - start);
}

std::string stem_of(const testing::TestParamInfo<Path>& info) { return info.param.stem().string(); }

class Fault : public testing::TestWithParam<Path> {};

TEST_P(Fault, IsCaughtAndExplained) {
  const ScratchDir out;
  const std::string probe = declared(GetParam(), "Caught by");
  const ProcessResult run =
      run_process(built_program("probe_" + probe), {out.path().string(), "--shader", GetParam().string()});
  ASSERT_EQ(run.exit_code, 1) << run.out << run.err;

  const ProbeResult result = read_results_json(out / probe / "result.json").probes.at(0);
  const std::string diagnosis = declared(GetParam(), "Diagnosis");
  const auto explains = [&](const CheckResult& check) {
    return check.status == Status::fail && check.message.find(diagnosis) != std::string::npos && check.worst_pixel;
  };
  EXPECT_EQ(result.status, Status::fail);
  EXPECT_TRUE(diagnosis.empty() || std::ranges::any_of(result.checks, explains)) << run.out;
}

INSTANTIATE_TEST_SUITE_P(Each, Fault, testing::ValuesIn(shaders_in("probes/faults")), stem_of);

constexpr const char* black =
    "LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0), vec3(0)); }";

TEST(Darkness, FailsTheProbesThatItWouldSatisfy) {
  const ScratchDir out;
  const Path shader = out.write("black.glsl", black);
  // These two compare the shader only with itself, or with the smoothness of the truth.
  run_process(built_program("luxprobe"), {"run", out.path(), "continuity", "invariance", "--shader", shader});
  for (const ProbeResult& probe : read_results_json(out / "results.json").probes) {
    EXPECT_EQ(probe.status, Status::fail) << probe.name;
  }
}

// Many of its highlights are dim beside white matte, so darkness is far off in only some of the cases.
TEST(Darkness, GetsNoBudgetFromWholeDomain) {
  const ScratchDir out;
  const std::string supports = "supports = {lights = ['rect'], lobes = ['specular'], without = ['two_sided']}\n";
  const Path budgets = out.write("budgets.toml", supports);
  run_process(built_program("luxprobe"),
              {"run", out.path(), "whole_domain", "--shader", out.write("black.glsl", black), "--budgets", budgets});
  EXPECT_EQ(run_process(built_program("luxprobe"), {"budget", out.path(), budgets}).exit_code, 1);
  EXPECT_EQ(read_text(budgets), supports);
}

// A team that has accepted an error has a limit for each match that shows it, and one more match would fail them.
TEST(Darkness, NeedsNoCheckOfItsOwnBesideMatches) {
  const ScratchDir out;
  const Path budgets = out.write(
      "budgets.toml", "supports = {lights = ['rect'], lobes = ['diffuse']}\nconventions.self_consistent = true");
  const Path shader = source_path("probes/faults/correct/rearranged.glsl");
  run_process(built_program("luxprobe"), {"run", out.path(), "continuity", "--shader", shader, "--budgets", budgets});
  const std::string results = read_text(out / "results.json");
  EXPECT_TRUE(results.find("(as a match)") != std::string::npos);
  EXPECT_TRUE(results.find("brightest (as a match)") == std::string::npos);
}

class RightShader : public testing::TestWithParam<Path> {};

TEST_P(RightShader, PassesEveryProbeAndEachOfThoseCatchesAFault) {
  const ScratchDir out;
  const ProcessResult run =
      run_process(built_program("luxprobe"), {"run", out.path().string(), "--shader", GetParam().string()});
  EXPECT_EQ(run.exit_code, 0) << run.out << run.err;

  std::set<std::string> catchers;
  for (const Path& fault : shaders_in("probes/faults")) catchers.insert(declared(fault, "Caught by"));
  std::set<std::string> judges;
  for (const ProbeResult& probe : read_results_json(out / "results.json").probes) {
    if (probe.status != Status::skip) judges.insert(probe.name);
  }
  EXPECT_EQ(judges, catchers);
}

INSTANTIATE_TEST_SUITE_P(Each, RightShader, testing::ValuesIn(shaders_in("probes/faults/correct")), stem_of);

}  // namespace
}  // namespace lux
