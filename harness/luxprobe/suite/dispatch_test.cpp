// Probes that share a process must each end as they would alone.
#include <iterator>
#include <set>
#include <sstream>

#include "luxprobe/results/handover.h"
#include "luxprobe/suite/fakes_test.h"

namespace lux {
namespace {

// The suite hands jobs only to the probes beside it, so these tests run a copy of it, with the fakes beside that.
class Handover : public WithFakeProbes {
 protected:
  // Each of the probes then runs all that it is handed, by the function `run_probe NAME`, and logs its process.
  void add_series(const Words& names, const std::string& run_probe) const {
    for (const std::string& name : names) {
      add(name);
      add_script(name, fmt::format(R"(run_probe() {{ echo $$ >> {0}; {1}; cp -R {2}/$1 "$out"; }}
name={3}
while [ -n "$name" ]; do run_probe $name; printf %s '{4}'; printf %s '{4}' >&2; read -r name; done)",
                                   shell_line({scratch / "processes"}), run_probe, shell_line({scratch / "prepared"}),
                                   name, offer_text({0, names})));
    }
  }

  ProcessResult run_beside(Words flags = {}) const {
    std::filesystem::copy(built_program("luxprobe"), scratch / "probes/luxprobe");
    flags.insert(flags.begin(), {"run", scratch / "out", "--jobs", "1"});
    const std::string libraries = built_program("luxprobe").parent_path();
    return run_process(scratch / "probes/luxprobe", flags,
                       {.environment = {{"LD_LIBRARY_PATH", libraries}, {"GITHUB_STEP_SUMMARY", ""}}});
  }

  std::size_t processes() const {
    std::istringstream lines(read_text(scratch / "processes"));
    return std::set<std::string>(std::istream_iterator<std::string>(lines), {}).size();
  }
};

TEST_F(Handover, ACrashOrAHangEndsOnlyItsOwnProbe) {
  add_series({"a", "b_crash", "c", "d_hang", "e"},
             "case $1 in a) echo chatter >&2;; b*) ulimit -c 0; kill -SEGV $$;; d*) sleep 600;; esac");
  EXPECT_THAT(run_beside({"--timeout", "3"}), Exits(1, "signal 11"));
  EXPECT_EQ(statuses(), "a Pass, b_crash Crash, c Pass, d_hang Timeout, e Pass");
  EXPECT_THAT(results().probes[1].message, testing::Not(testing::HasSubstr("chatter")));
  EXPECT_EQ(processes(), 3);
}

TEST_F(Handover, AProbeThatIsNotOfferedOrThatSaysNothingIsNoPass) {
  add_series({"a", "c_silent", "d"}, "[ $1 != c_silent ] || return");
  add("b_outsider", Status::fail);
  EXPECT_EQ(run_beside().exit_code, 1);
  EXPECT_EQ(statuses(), "a Pass, b_outsider Fail, c_silent Missing, d Pass");
  EXPECT_EQ(processes(), 1);
}

TEST_F(Handover, OurOwnProbesGiveTheResultsThatTheyGiveAlone) {
  const Words names = {"distant_lights", "spot_cone", "wall_evenness"};
  const std::string shader = source_path("probes/faults/cosine_missing.glsl");
  EXPECT_EQ(
      luxprobe({"run", scratch / "out", names[0], names[1], names[2], "--jobs", "1", "--shader", shader}).exit_code, 1);
  EXPECT_EQ(statuses(), "distant_lights Fail, spot_cone Pass, wall_evenness Pass");
  for (const ProbeResult& shared : results().probes) {
    run_process(built_program("probe_" + shared.name), {scratch / "alone", "--shader", shader});
    for (const FrameResult& frame : shared.frames) {
      EXPECT_TRUE(read_text(scratch / "out" / frame.rendered.values) ==
                  read_text(scratch / "alone" / frame.rendered.values))
          << frame.name;
    }
    const RunResult own = read_results_json(scratch / "out" / shared.name / "result.json");
    EXPECT_THAT(own.probes.at(0).command, testing::HasSubstr("probe_" + shared.name + " "));
  }
}

}  // namespace
}  // namespace lux
