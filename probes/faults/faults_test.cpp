// The proof that the probes work: each wrong shader here fails the probe that it names, and each right one passes all.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "luxprobe/base/process.h"
#include "luxprobe/results/causes.h"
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

// The rest of each of the shader's lines that start "// KEY: ".
std::vector<std::string> declared(const Path& shader, const std::string& key) {
  const std::string marker = "// " + key + ": ";
  std::istringstream text(read_text(shader));
  std::vector<std::string> values;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with(marker)) values.push_back(line.substr(marker.size(), line.find('\r') - marker.size()));
  }
  return values;
}

std::string stem_of(const testing::TestParamInfo<Path>& info) { return info.param.stem().string(); }

class Fault : public testing::TestWithParam<Path> {};

TEST_P(Fault, IsCaughtAndNoFalseCauseIsNamed) {
  const ScratchDir out;
  // Most faults are of one type of light, and the others would only take time.
  const std::vector<std::string> lights = declared(GetParam(), "Under");
  std::vector<std::string> lines = declared(GetParam(), "Declares");
  std::vector<std::string> arguments{"run", out.path().string(), "--shader", GetParam().string()};
  // A fault of a feature that must be declared can show only in that feature's probe.
  if (!lines.empty()) arguments.insert(arguments.begin() + 2, declared(GetParam(), "Caught by").at(0));
  // The others have no lobe but GGX under an emitter, and each compiles twice as fast without the rest.
  if (lines.empty()) arguments.insert(arguments.end(), {"-D", "LUX_SAMPLE_OTHER_LOBES"});
  if (!lights.empty()) lines.push_back(fmt::format("supports.lights = ['{}']", fmt::join(lights, "', '")));
  const Path budgets = out.write("budgets.toml", fmt::format("{}", fmt::join(lines, "\n")));
  arguments.insert(arguments.end(), {"--budgets", budgets.string()});
  const ProcessResult process = run_process(built_program("luxprobe"), arguments);
  ASSERT_EQ(process.exit_code, 1) << process.out << process.err;
  EXPECT_LE(std::ranges::count(process.out, '\n'), 24) << process.out;

  const RunResult run = read_results_json(out / "results.json");
  const auto catcher = std::ranges::find(run.probes, declared(GetParam(), "Caught by").at(0), &ProbeResult::name);
  ASSERT_NE(catcher, run.probes.end());
  EXPECT_EQ(catcher->status, Status::fail);

  std::vector<std::string> truths = declared(GetParam(), "Diagnosis");
  for (const std::string& diagnosis : truths) {
    const auto gives_it = [&](const CheckResult& check) {
      return check.cause.find(diagnosis) != std::string::npos && check.worst_pixel;
    };
    const auto names_it = [&](const ProbeResult& probe) { return std::ranges::any_of(probe.checks, gives_it); };
    EXPECT_TRUE(std::ranges::any_of(run.probes, names_it)) << diagnosis << "\n" << process.out;
  }
  std::ranges::copy(declared(GetParam(), "Also true"), std::back_inserter(truths));
  for (const Cause& cause : causes_of(run)) {
    const auto is_it = [&](const std::string& truth) { return cause.text.find(truth) != std::string::npos; };
    // That there is a NaN is no guess, though where it lies is.
    const bool is_a_guess = cause.worst == nullptr || !(cause.worst->cause.empty() || cause.text == "NaN or infinite");
    EXPECT_TRUE(!is_a_guess || std::ranges::any_of(truths, is_it)) << "a false cause: " << cause.text;
  }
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

// Neither needs a reference, so neither gives way to a match with one.
TEST(Conventions, LeaveContinuityAndInvarianceThemselves) {
  const ScratchDir out;
  const auto checks_under = [&](const std::string& conventions) {
    const Path budgets = out.write("budgets.toml", "supports.lights = ['point', 'rect']\n" + conventions);
    const ProcessResult process =
        run_process(built_program("luxprobe"), {"run", out / "run", "continuity", "invariance", "--budgets", budgets,
                                                "--shader", source_path("probes/faults/correct/rearranged.glsl")});
    EXPECT_EQ(process.exit_code, 0) << conventions << process.out;
    std::vector<std::string> names;
    for (const ProbeResult& probe : read_results_json(out / "run/results.json").probes) {
      std::ranges::transform(probe.checks, std::back_inserter(names), &CheckResult::name);
    }
    return names;
  };
  const std::vector<std::string> standard = checks_under("");
  EXPECT_EQ(checks_under("conventions.falloff = 'classic'"), standard);
  EXPECT_EQ(checks_under("conventions.self_consistent = true"), standard);
}

TEST(Conventions, TheCoreMeetsItsLimitsUnderAnotherFalloffAndCone) {
  const ScratchDir out;
  const Path budgets = out.write("budgets.toml", "conventions = {falloff = 'classic', cone = 'smoothstep'}");
  const ProcessResult process = run_process(built_program("luxprobe"), {"run", out.path(), "--budgets", budgets});
  EXPECT_EQ(process.exit_code, 0) << process.out;
}

class RightShader : public testing::TestWithParam<Path> {};

TEST_P(RightShader, PassesEveryProbeAndEachOfThoseCatchesAFault) {
  const ScratchDir out;
  const ProcessResult run =
      run_process(built_program("luxprobe"), {"run", out.path().string(), "--shader", GetParam().string()});
  EXPECT_EQ(run.exit_code, 0) << run.out << run.err;

  std::set<std::string> catchers;
  for (const Path& fault : shaders_in("probes/faults")) {
    // These shaders declare nothing.
    if (declared(fault, "Declares").empty()) catchers.insert(declared(fault, "Caught by").at(0));
  }
  std::set<std::string> judges;
  for (const ProbeResult& probe : read_results_json(out / "results.json").probes) {
    if (probe.status != Status::skip) judges.insert(probe.name);
  }
  EXPECT_EQ(judges, catchers);
}

INSTANTIATE_TEST_SUITE_P(Each, RightShader, testing::ValuesIn(shaders_in("probes/faults/correct")), stem_of);

}  // namespace
}  // namespace lux
