// The probes of shadows pass a good shadow map, and name each fault of a bad one and no other.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "luxprobe/base/process.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

struct Trial {
  std::string fault;
  std::string probe;
  std::string lights;
  std::vector<std::string> causes;  // The start of each that it must be given. It may be given no others.
};

TEST(ShadowGoldens, HoldAChangeThatNoCheckSees) {
  const ScratchDir folder;
  const Path budgets = folder.write("b.toml", "[supports]\nshadows = 'hard'\ninputs = ['frames']\nlights = ['spot']");
  const Path scenes = folder / "scenes";
  const Path luxprobe = built_program("luxprobe");
  ASSERT_EQ(run_process(luxprobe, {"export", scenes, "shadow_maps", "--budgets", budgets}).exit_code, 0);
  const auto gate = [&](const std::string& fault) {
    EXPECT_EQ(run_process(built_program("..") / "adapters/shadow_mapper", {scenes, fault}).exit_code, 0);
    return run_process(luxprobe,
                       {"judge", scenes, folder / "out", "--budgets", budgets, "--golden", folder / "golden"});
  };
  gate("none");
  ASSERT_EQ(run_process(luxprobe, {"approve", folder / "golden", folder / "out"}).exit_code, 0);
  EXPECT_EQ(gate("none").exit_code, 0);
  const ProcessResult changed = gate("barely_faint");
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_THAT(changed.out, testing::HasSubstr("changed since the approval"));
}

class ShadowMapper : public testing::TestWithParam<Trial> {};

TEST_P(ShadowMapper, GetsItsVerdict) {
  const Trial& trial = GetParam();
  const ScratchDir folder;
  const std::string budgets =
      folder.write("b.toml", "[supports]\nshadows = 'soft'\ninputs = ['frames']\nlights = [" + trial.lights + "]")
          .string();
  const std::string scenes = (folder / "scenes").string();
  ASSERT_EQ(run_process(built_program("luxprobe"), {"export", scenes, trial.probe, "--budgets", budgets}).exit_code, 0);
  ASSERT_EQ(run_process(built_program("..") / "adapters/shadow_mapper", {scenes, trial.fault}).exit_code, 0);
  const ProcessResult judged =
      run_process(built_program("luxprobe"), {"judge", scenes, (folder / "out").string(), "--budgets", budgets});
  EXPECT_EQ(judged.exit_code, trial.causes.empty() ? 0 : 1) << judged.out << judged.err;

  std::vector<std::string> given;
  const RunResult run = read_results_json(folder / "out/results.json");
  for (const CheckResult& check : run.probes.at(0).checks) {
    if (check.status == Status::fail) given.push_back(check.cause);
  }
  std::vector<testing::Matcher<std::string>> expected;
  for (const std::string& cause : trial.causes) {
    EXPECT_THAT(given, testing::Contains(expected.emplace_back(testing::StartsWith(cause))));
  }
  EXPECT_THAT(given, testing::Each(testing::AnyOfArray(expected)));
}

INSTANTIATE_TEST_SUITE_P(
    Faults, ShadowMapper,
    testing::ValuesIn(std::vector<Trial>{
        {"none", "shadow_maps", "'point', 'spot', 'directional'", {}},
        {"acne", "shadow_maps", "'spot'", {"acne"}},
        {"peter_panning", "shadow_maps", "'spot'", {"peter-panning", "no shadow falls here"}},
        {"variance", "shadow_maps", "'spot'", {"a leak"}},
        {"shifted", "shadow_maps", "'spot'", {"the shadow's edge is out of place"}},
        {"seam",
         "shadow_maps",
         "'point', 'directional'",
         {"a seam: the shadow changes where", "a seam: the shadow changes with", "the shadow's edge is out of place"}},
        {"ragged", "shadow_maps", "'spot'", {"the shadow's edge is ragged", "peter-panning"}},
        {"none", "shadow_coverage", "'point', 'spot', 'directional'", {}},
        {"half_angle",
         "shadow_coverage",
         "'spot'",
         {"a shadow is missing: is the map narrower", "a shadow is missing on an"}},
        {"lost_face", "shadow_coverage", "'point'", {"a shadow is missing on a face"}},
        {"near_plane", "shadow_coverage", "'spot'", {"a shadow is missing: is the caster before"}},
        {"from_behind", "shadow_coverage", "'spot'", {"a lit floor is dark"}},
        {"short_map", "shadow_coverage", "'spot'", {"a shadow is missing: does the map end"}},
        {"bright_highlights", "shadow_coverage", "'directional'", {"highlights are not shadowed"}},
        {"one_light", "shadow_coverage", "'point'", {"of two lights"}},
        {"culled_fronts",
         "shadow_coverage",
         "'spot'",
         {"a single-sided caster has no shadow: does the shadow pass cull f"}},
        {"culled_backs",
         "shadow_coverage",
         "'point'",
         {"a single-sided caster has no shadow: does the shadow pass cull b"}},
        {"no_disk_or_tube", "soft_shadows", "'disk'", {"no shadow falls here"}},
        {"tube_as_ball", "soft_shadows", "'tube'", {"the blur does not follow"}},
        {"off_centre", "soft_shadows", "'rect'", {"the penumbra is out of place"}},
        {"banded",
         "soft_shadows",
         "'directional'",
         {"the penumbra is noisy or banded", "a small caster's shadow is too faint", "softening changes"}},
        {"faint", "soft_shadows", "'sphere'", {"a leak"}},
        {"none", "soft_shadows", "'rect', 'directional', 'disk', 'tube'", {}},
        {"one_size", "soft_shadows", "'sphere'", {"the penumbra ignores the light's size", "a caster that is smaller"}},
        {"one_distance", "soft_shadows", "'sphere'", {"the penumbra ignores the caster's distance"}},
        {"round_kernel", "soft_shadows", "'rect'", {"the blur does not follow"}},
        {"umbra",
         "soft_shadows",
         "'sphere'",
         {"a caster that is smaller", "softening changes", "the penumbra is too narrow", "the penumbra is out of place",
          "the penumbra is noisy or banded"}}}),
    [](const testing::TestParamInfo<Trial>& trial) { return trial.param.probe + "_" + trial.param.fault; });

}  // namespace
}  // namespace lux
