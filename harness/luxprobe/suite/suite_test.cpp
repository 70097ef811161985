// Each way in which `luxprobe run` and `luxprobe merge` must go red.
#include <cmath>

#include "luxprobe/base/system.h"
#include "luxprobe/suite/baseline.h"
#include "luxprobe/suite/fakes_test.h"

namespace lux {
namespace {

using testing::HasSubstr;
using Suite = WithFakeProbes;
using Merge = WithFakeProbes;

const RgbImage grey{2, 1, std::vector<float>(6, 50.0F)};

TEST_F(Suite, PassesWritesEveryReportAndForwardsArguments) {
  add("fake_a", Status::pass, grey);
  add("fake_b", Status::skip);
  add_script("fake_a", "echo \"$@\" > \"$out/arguments\"; deliver");
  EXPECT_THAT(run({"--validate", "--device", "some gpu"}), Exits(0, "Passed: 1 Pass, 1 Skip on Fake GPU, Fake 1.0"));
  EXPECT_THAT(read_text(scratch / "out/arguments"), testing::EndsWith("out --device some gpu --validate\n"));
  for (const char* name : {"results.csv", "junit.xml", "report.html", "report.values/0.js", "fake_a/summary.png"}) {
    EXPECT_TRUE(std::filesystem::exists(scratch / "out" / name)) << name;
  }
}

TEST_F(Suite, SurvivesACrashAHangAndALostDevice) {
  add("fake_crash");
  add_script("fake_crash", "deliver; echo last words >&2; ulimit -c 0; kill -SEGV $$");
  add("fake_lost", Status::crash);
  add("fake_pass");
  add_script("fake_unlinked", "exit 127");
  EXPECT_THAT(run(), Exits(1, "signal 11"));
  EXPECT_EQ(statuses(), "fake_crash Crash, fake_lost Crash, fake_pass Pass, fake_unlinked Crash");
  EXPECT_THAT(results().probes[0].message, HasSubstr("last words"));

  add_script("hang", "sleep 600");
  EXPECT_THAT(luxprobe({"run", scratch / "out", "hang", "--probes", scratch / "probes", "--timeout", "0.1"}),
              Exits(1, "Timeout"));
}

TEST_F(Suite, ExplainsEachCauseOnceUnlessVerbose) {
  prepare({.name = "fake_a",
           .checks = {{.name = "one", .message = "too bright", .worst_case = "case 1"},
                      {.name = "two", .message = "too bright", .worst_case = "case 2"},
                      {.name = "three", .message = "too dark", .worst_case = "case 3"}}});
  add_script("fake_a", "deliver; exit 1");
  EXPECT_THAT(run().out, testing::AllOf(HasSubstr("too bright\n      2 checks"), HasSubstr("too dark\n      1 check,"),
                                        testing::Not(HasSubstr("case 2")),
                                        testing::EndsWith("3 checks judged, 3 failed, 0 skipped\n")));
  EXPECT_EQ(results().probes[0].checks[1].worst_case, "case 2");
  EXPECT_THAT(run({"--verbose"}), Exits(1, "case 2"));
}

TEST_F(Suite, BelievesNoPassWithoutEvidence) {
  const auto claim = [&](const std::string& name, const std::vector<CheckResult>& checks, const std::string& script) {
    prepare({.name = name, .status = Status::pass, .checks = checks}, grey);
    add_script(name, "deliver; " + script);
  };
  const CheckResult good{.name = "good", .status = Status::pass};
  claim("fake_empty", {}, "");
  claim("fake_exit", {good}, "exit 1");
  claim("fake_garbled", {good}, "echo '{' > \"$out/fake_garbled/result.json\"");
  claim("fake_liar", {good, {.name = "bad"}}, "");
  claim("fake_nan", {{.name = "nan", .status = Status::pass, .measured = std::nan("")}}, "");
  claim("fake_no_frame", {good}, "rm \"$out/fake_no_frame/wall.exr\"");
  EXPECT_THAT(run(), Exits(1, "Failed"));
  EXPECT_EQ(statuses(),
            "fake_empty Missing, fake_exit Crash, fake_garbled Missing, fake_liar Fail, fake_nan Fail, fake_no_frame "
            "Missing");
}

TEST_F(Suite, TakesNoEarlierFileForItsOwnAndKeepsTheUsers) {
  add("fake_a", Status::pass, grey);
  ASSERT_THAT(run(), Exits(0, "Passed"));
  const Path notes = scratch.write("out/fake_a/notes.txt", "mine");
  add_script("fake_a", "exit 0");
  EXPECT_THAT(run(), Exits(1, "left no result.json"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "out/fake_a/wall.exr"));
  EXPECT_TRUE(std::filesystem::exists(notes));

  EXPECT_THAT(run({"mistyped"}), Exits(2, "no probe matches 'mistyped'"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "out/junit.xml"));
}

TEST_F(Suite, CannotJudgeWithoutADeviceWhateverTheBaselineSays) {
  add("fake_a");
  add_script("fake_b", "echo no Vulkan device was found >&2; exit 2");
  EXPECT_THAT(run({"--baseline", scratch.write("known.csv", "fake_b,Missing")}),
              Exits(2, "no Vulkan device was found"));
  EXPECT_EQ(statuses(), "fake_a Pass, fake_b Missing");
}

TEST_F(Suite, CannotJudgeIfEverythingSkipsOrDevicesDiffer) {
  add("fake_a", Status::skip);
  EXPECT_THAT(run(), Exits(2, "nothing was judged"));
  device.name = "Other GPU";
  add("fake_b");
  EXPECT_THAT(run(), Exits(2, "ran on Other GPU"));
}

TEST_F(Suite, CannotJudgeAProbeThatLostItsPermissions) {
  add("fake_a");
  scratch.write("probes/probe_fake_a.cpp", "");
  EXPECT_THAT(run(), Exits(0, "1 Pass"));
  scratch.write("probes/probe_fake_b", "");
  EXPECT_THAT(run(), Exits(2, "Permission denied"));
}

TEST_F(Suite, CannotJudgeIntoAnUnwritableFullOrBusyFolder) {
  add("fake_a");
  scratch.write("file", "");
  EXPECT_THAT(run({}, "file/out"), Exits(2, "cannot create the folder"));

  // Files may hold 8 KiB: enough for the probe, but not for the page.
  Words limited = arguments_for("run", "out", {});
  limited.insert(limited.begin(), {"-c", "trap '' XFSZ; ulimit -f 16; exec \"$@\"", "sh", built_program("luxprobe")});
  EXPECT_THAT(run_process("sh", limited), Exits(2, "report.html"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "out/results.json"));

  ASSERT_THAT(run(), Exits(0, "Passed"));
  const DirectoryLock other_run(scratch / "out");
  EXPECT_THAT(run(), Exits(2, "another run is using"));
  EXPECT_EQ(statuses(), "fake_a Pass");
}

TEST_F(Suite, LeavesNoChildWhenInterrupted) {
  const std::string lock = scratch / "lock";  // Held for as long as the probe or its child lives.
  add_script("fake_a", "exec 9>" + lock + "; flock 9; sleep 600 & kill -INT $PPID; wait");
  Words arguments = arguments_for("run", "out", {});
  arguments.insert(arguments.begin(), {"--default-signal=INT", built_program("luxprobe")});
  EXPECT_EQ(run_process("env", arguments).signal, 2);
  EXPECT_EQ(run_process("flock", {"-w", "20", lock, "true"}).exit_code, 0);
}

TEST_F(Suite, ABaselineExcusesOnlyWhatItLists) {
  add("fake_fails", Status::fail);
  add("fake_passes");
  add("unselected");
  const auto with = [&](const std::string& lines) { return run({"--baseline", scratch.write("known.csv", lines)}); };
  EXPECT_THAT(with("fake_fails,Fail\nunselected,Fail\n"), Exits(0, "1 Pass, 1 ExpectedFail"));
  EXPECT_THAT(with(read_text(scratch / "out/results.csv")), Exits(0, "1 Pass, 1 ExpectedFail"));
  EXPECT_THAT(with("fake_fails,Crash\nfake_passes,Fail\nvanished,Fail"), Exits(1, "remove its line"));
  EXPECT_EQ(statuses(), "fake_fails Fail, fake_passes UnexpectedImprovement(Pass), vanished Missing");
  add("fake_fails", Status::skip);
  EXPECT_THAT(with("fake_fails,Fail"), Exits(1, "now skips"));
}

TEST_F(Suite, EveryResultsCsvIsABaselineForTheSameRun) {
  add("fake_a", Status::crash);
  add("fake_b, \"quoted\"", Status::fail);
  add("fake_c");
  add("fake_d", Status::skip);
  EXPECT_THAT(run({"--baseline", scratch.write("known.csv", "fake_c,Fail\nfake_d,Fail")}), Exits(1, "Failed"));
  for (int again = 0; again < 2; ++again) {
    EXPECT_THAT(run({"--baseline", scratch / "out/results.csv"}), Exits(0, "Passed"));
    EXPECT_EQ(statuses(), "fake_a ExpectedFail, fake_b, \"quoted\" ExpectedFail, fake_c Pass, fake_d Skip");
  }
}

TEST_F(Suite, ReadsBaselinesAsPeopleSaveThem) {
  const std::map<std::string, Status> expected = {{"a", Status::fail}, {"b", Status::crash}};
  for (const char* text :
       {"\xEF\xBB\xBF# why, then\r\n\r\n a , Fail \r\nb,Crash # a reason", "\"a\",\"Fail\"\r,,\rb,Crash,0.5\r"}) {
    EXPECT_EQ(read_baseline(scratch.write("known.csv", text)).expected, expected);
  }
  const auto error_in = [&](const char* text) {
    return error_of([&] { read_baseline(scratch.write("known.csv", text)); });
  };
  EXPECT_THAT(error_in("\na;Fail"), HasSubstr("known.csv:2: 'a;Fail' is not name,Status"));
  EXPECT_THAT(error_in("a,Flake"), HasSubstr("'Flake' is not a status"));
  EXPECT_THAT(error_in("a,Fail\na,Crash"), HasSubstr("twice"));
}

TEST_F(Suite, TakesBudgetsFromAPipe) {
  add("fake_a");
  const std::string text = "[limits.fake_a]\ncheck = 1e-9\n";
  run_process(built_program("luxprobe"), arguments_for("run", "out", {"--budgets", "/dev/stdin"}), {.input = text});
  EXPECT_EQ(read_text(scratch / "out/replay/budgets.toml"), text);
}

TEST_F(Suite, RefusesABaselineOrBudgetsPastTheLimitOrInUtf16) {
  add("fake_a");
  std::filesystem::resize_file(scratch.write("vast", ""), (16 << 20) + 1);
  for (const char* flag : {"--baseline", "--budgets"}) {
    EXPECT_THAT(run({flag, scratch / "vast"}), Exits(2, "16 MiB"));
    EXPECT_THAT(run({flag, scratch.write("wide", "\xFF\xFE#")}), Exits(2, "UTF-16"));
  }
}

TEST_F(Suite, LetsNoProbeHideFromJunitInAColumn) {
  prepare({.name = "fake_a", .checks = {{.name = "check"}}, .column = "elsewhere"});
  add_script("fake_a", "deliver; exit 1");
  run();
  EXPECT_THAT(read_text(scratch / "out/junit.xml"), HasSubstr("failures=\"1\""));
}

TEST_F(Suite, GivesNoBudgetToACrashOrToNothing) {
  const Words budget = {"budget", scratch / "out", scratch / "budgets.toml"};
  add("fake_a", Status::skip);
  run();
  EXPECT_THAT(luxprobe(budget), Exits(2, "judged nothing"));
  add("fake_a");
  add_script("fake_a", "deliver; kill -KILL $$");
  run();
  EXPECT_THAT(luxprobe(budget), Exits(1, "fake_a: Crash"));
}

TEST_F(Suite, ListsProbesByAskingThem) {
  add_script("fake_a", R"([ "$1" = --describe ] && echo '{"name": "fake_a", "claim": "It holds."}')");
  EXPECT_THAT(luxprobe({"list", "fake_*", "--probes", scratch / "probes"}), Exits(0, "fake_a  It holds.\n"));
}

TEST_F(Merge, JoinsShardsAndFailsWithoutOne) {
  for (const char* name : {"fake_a", "fake_b", "fake_c"}) add(name, Status::pass, grey);
  ASSERT_THAT(run({"--shard", "1/2"}, "one"), Exits(0, "2 Pass"));
  ASSERT_THAT(run({"--shard", "2/2"}, "two"), Exits(0, "1 Pass"));
  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "two", scratch / "one"}), Exits(0, "3 Pass"));
  EXPECT_TRUE(std::filesystem::exists(scratch / "out" / results().probes[1].frames[0].rendered.values));

  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "one"}), Exits(1, "shard 2/2"));
  EXPECT_EQ(statuses(), "fake_a Pass, fake_b Missing, fake_c Pass");
  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "one", scratch / "absent"}), Exits(2, "not downloaded"));
  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "one", scratch / "one"}), Exits(2, "not different parts"));
  EXPECT_THAT(luxprobe({"merge", scratch / "one", scratch / "one", scratch / "two"}), Exits(2, "is a part"));
  for (const char* shard : {"0/2", "3/2", "1", "1/2x", "1/4"}) EXPECT_THAT(run({"--shard", shard}), Exits(2, shard));
}

TEST_F(Merge, RefusesShardsThatWereJudgedDifferently) {
  add("fake_a");
  add("fake_b");
  const auto merge_with = [&](Words flags, const std::string& commit) {
    flags.insert(flags.end(), {"--shard", "2/2"});
    luxprobe(arguments_for("run", "two", flags), {{"GITHUB_SHA", commit}});
    return luxprobe({"merge", scratch / "out", scratch / "one", scratch / "two"});
  };
  luxprobe(arguments_for("run", "one", {"--shard", "1/2", "--baseline", scratch.write("one.csv", "fake_a,Pass")}),
           {{"GITHUB_SHA", "new"}});
  const std::string same = scratch.write("two.csv", "# The same, elsewhere.\r\nfake_a,Pass\r\n");
  EXPECT_THAT(merge_with({"--baseline", same}, "new"), Exits(0, "2 Pass"));
  EXPECT_THAT(merge_with({"--baseline", same}, "old"), Exits(2, "differ in their commit;"));
  const std::string shader = scratch.write("shader.glsl", R"(#include <luxprobe/types.glsl>
      LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0), vec3(0)); })");
  EXPECT_THAT(merge_with({"--golden", scratch / "golden", "--shader", shader, "--validate"}, "new"),
              Exits(2, "differ in their --baseline, --golden, --shader, --validate;"));
  std::filesystem::remove(scratch / "two/shard.txt");
  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "one", scratch / "two"}), Exits(2, "its whole folder"));
}

TEST_F(Merge, DropsNoResultOfAnUnknownColumn) {
  make_directories(scratch / "part");
  write_results_json(scratch / "part/results.json",
                     {.probes = {{.name = "a", .status = Status::pass, .column = "known"}, {.name = "b"}},
                      .columns = {{.name = "known"}}});
  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "part"}), Exits(2, "none of its columns"));
}

TEST_F(Merge, LetsNoDriversShardStandInForAnothers) {
  const auto run_shard = [&](const std::string& shard, const std::string& folder) {
    add("fake_a");
    add("fake_b");
    return run({"--shard", shard}, folder);
  };
  run_shard("1/2", "one");
  device.driver = "Fake 2.0";
  run_shard("2/2", "two");
  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "one", scratch / "two"}), Exits(1, "2 Pass, 2 Missing"));
}

TEST_F(Merge, SetsMachinesSideBySideAndMeasuresTheirDifference) {
  add("fake_a", Status::pass, grey);
  run({}, "here");
  add("fake_a", Status::fail, {2, 1, {50, 50, 50, 50, 40, 50}});
  run({}, "there");
  EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "here", "gpu=" + (scratch / "there").string()}),
              Exits(1, "gpu"));
  EXPECT_EQ(statuses(), "here/fake_a Pass, gpu/fake_a Fail");
  const FrameDrift drift = results().probes[1].frames[0].drift.value();
  EXPECT_EQ(drift.against, "here");
  EXPECT_EQ(drift.differing_pixels, 1);
  EXPECT_DOUBLE_EQ(drift.largest, 0.2);

  EXPECT_THAT(luxprobe({"merge", scratch / "again", scratch / "out", scratch / "here"}), Exits(1, "2 Pass, 1 Fail"));
  EXPECT_EQ(statuses("again"), "here/fake_a Pass, gpu/fake_a Fail, here-2/fake_a Pass");
  EXPECT_EQ(results("again").probes[1].frames[0].rendered.values, "gpu/fake_a/wall.exr");
}

}  // namespace
}  // namespace lux
