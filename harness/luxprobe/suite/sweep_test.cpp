// `luxprobe sweep` and `luxprobe doctor`, on this machine's lavapipe and on drivers that are broken.
#include "luxprobe/suite/drivers.h"
#include "luxprobe/suite/fakes_test.h"

namespace lux {
namespace {

using testing::HasSubstr;

class Sweep : public WithFakeProbes {
 protected:
  void SetUp() override {
    for (const Path& manifest : find_manifests()) {
      if (driver_nickname(manifest) != "lavapipe") continue;
      const DriverReport report = examine_driver(built_program("luxprobe"), manifest, false, {});
      if (report.state != DriverState::ready) continue;
      lavapipe = manifest;
      device = report.devices[0].info;
    }
    ASSERT_FALSE(lavapipe.empty()) << "install mesa-vulkan-drivers";
  }

  std::string manifest_of(const std::string& name, const std::string& library) const {
    return scratch.write(
        name + ".json",
        R"({"file_format_version": "1.0.0", "ICD": {"api_version": "1.1.0", "library_path": ")" + library + "\"}}");
  }

  ProcessResult sweep(const Words& flags, const Environment& environment = {}) const {
    return luxprobe(arguments_for("sweep", "out", flags), environment);
  }

  std::string lavapipe;
};

TEST_F(Sweep, ItsResultsCsvIsABaseline) {
  add("fake_a");
  add_script("fake_a", "[ -z \"$BREAK\" ] && deliver");
  Words flags = {"--driver", "a=" + lavapipe, "--driver", "+b,c=" + lavapipe, "--env", "+b,c=BREAK=1"};
  EXPECT_THAT(sweep(flags), Exits(1, "Failed"));
  flags.insert(flags.end(), {"--baseline", scratch / "out/results.csv"});
  for (int again = 0; again < 2; ++again) EXPECT_THAT(sweep(flags), Exits(0, "Passed"));
  EXPECT_EQ(statuses(), "a/fake_a Pass, +b,c/fake_a ExpectedFail");
  EXPECT_THAT(run({"--baseline", scratch / "out/results.csv"}, "one"), Exits(2, "columns differ on fake_a"));
}

TEST_F(Sweep, GivesEachColumnItsOwnSettings) {
  add("fake_a");
  add_script("fake_a", "echo \"$@\" > \"$out/arguments\"; [ -z \"$BREAK\" ] && deliver");
  EXPECT_THAT(sweep({"--driver", "a=" + lavapipe, "--driver", "b=" + lavapipe, "--env", "b=BREAK=x=y", "--device",
                     "a=0", "--baseline", "b=" + scratch.write("b.csv", "fake_a,Crash").string()}),
              Exits(0, "Passed"));
  EXPECT_EQ(statuses(), "a/fake_a Pass, b/fake_a ExpectedFail");
  EXPECT_EQ(statuses("out/b"), "fake_a ExpectedFail");
  EXPECT_THAT(read_text(scratch / "out/a/arguments"), HasSubstr("--device 0 --driver " + lavapipe));
  EXPECT_THAT(results().probes[1].command, testing::StartsWith("env BREAK=x=y "));
  EXPECT_THAT(sweep({"--driver", "a=" + lavapipe, "--device", "mistyped=0"}), Exits(2, "is for no column"));
  EXPECT_THAT(sweep({"--driver", "../a=" + lavapipe}), Exits(2, "cannot name a column"));
}

TEST_F(Sweep, GoesOnPastABrokenDriverAndFails) {
  add("fake_a");
  const std::string found =
      manifest_of("gone", "./libgone.so") + ":" + manifest_of("other", "libm.so.6") + ":" + lavapipe;
  EXPECT_THAT(sweep({}, {{"VK_DRIVER_FILES", found}}), Exits(1, "libgone.so"));
  EXPECT_EQ(statuses(), "gone/fake_a Missing, other/fake_a Missing, lavapipe/fake_a Pass");
}

TEST_F(Sweep, FailsIfAnotherDriverAnswers) {
  device.driver = "Another 1.0";
  add("fake_a");
  EXPECT_THAT(sweep({"--driver", lavapipe}), Exits(1, "Another 1.0 answered"));
}

TEST_F(Sweep, LeavesNoEarlierColumnWhenItEndsEarly) {
  add("fake_a");
  const Words columns = {"--driver", "a=" + lavapipe, "--driver", "b=" + lavapipe};
  ASSERT_THAT(sweep(columns), Exits(0, "Passed"));
  add_script("fake_a", "kill -KILL $PPID");
  EXPECT_EQ(sweep(columns).signal, 9);
  EXPECT_FALSE(std::filesystem::exists(scratch / "out/b/results.json"));
}

TEST_F(Sweep, PutsNoColumnOverApprovedImages) {
  add("fake_a");
  scratch.write("out/b/fake_a/approved.json", "");
  EXPECT_THAT(sweep({"--driver", "a=" + lavapipe, "--driver", "b=" + lavapipe}), Exits(2, "holds approved images"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "out/a"));
}

TEST_F(Sweep, CannotJudgeWithoutADriver) {
  add("fake_a");
  EXPECT_THAT(sweep({}, {{"VK_DRIVER_FILES", scratch / "probes"}}), Exits(2, "install mesa-vulkan-drivers"));
  EXPECT_THAT(luxprobe({"doctor"}, {{"VK_DRIVER_FILES", scratch / "probes"}}), Exits(2, "install mesa-vulkan-drivers"));
  EXPECT_THAT(
      luxprobe({"run", scratch / "out", "wall_evenness"}, {{"VK_DRIVER_FILES", manifest_of("gone", "./libgone.so")}}),
      Exits(2, "no Vulkan device"));
}

TEST_F(Sweep, DoctorMeasuresArithmeticAndNamesWhatIsBroken) {
  const Arithmetic arithmetic = examine_driver(built_program("luxprobe"), lavapipe, true, {}).devices.at(0).arithmetic;
  ASSERT_EQ(arithmetic.functions.size(), 7);
  for (const FunctionAccuracy& each : arithmetic.functions) {
    EXPECT_GT(each.relative_error, 0x1p-26) << each.function;  // Rounding alone gives this, over so many arguments.
    EXPECT_LE(each.share_of_bound, 1) << each.function;
  }
  EXPECT_GT(arithmetic.loop_iterations_run, 65'000);

  EXPECT_THAT(luxprobe({"doctor", "--quick", "--driver", lavapipe, "--driver", scratch.write("bad.json", "{")}),
              Exits(1, "is no driver manifest"));
}

}  // namespace
}  // namespace lux
