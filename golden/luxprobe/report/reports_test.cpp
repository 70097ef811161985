#include "luxprobe/report/reports.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>

#include "luxprobe/base/process.h"
#include "luxprobe/base/system.h"
#include "luxprobe/report/formats.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;
using testing::Not;

RunResult sample_run() {
  const CheckResult wrong{.name = "evenness",
                          .measured = 0.70213,
                          .expected = 0.7,
                          .limit = 0.001,
                          .unit = "ratio",
                          .worst_pixel = WorstPixel{"point", 3, 4, {1, 2, 3}, {4, 5, 6}}};
  const FrameResult strip{"strip", 4, 2, 0.5, {"wall/strip.png", ""}, {}, {"wall/strip.error.png", ""}};
  const FrameResult point{"point", 4, 2, 0.5, {"wall/point.png", ""}, {}, {"wall/point.error.png", ""}};
  return {{"llvmpipe", "Mesa 22.3.6"},
          {{.name = "good", .status = Status::pass, .seconds = 0.25},
           {"wall", "It is even.", Status::fail, 1.5, "", "probe_wall out", {wrong}, {strip, point}},
           {.name = "hung", .status = Status::timeout, .message = "killed"},
           {.name = "known", .status = Status::expected_fail}}};
}

// The answer of an XML parser that is not ours.
std::string xpath(const std::string& xml, const std::string& query) {
  const ProcessResult result = run_process("xmllint", {"--xpath", query, "-"}, {.input = xml});
  return result.exit_code == 0 ? result.out.substr(0, result.out.size() - 1) : result.err;
}

TEST(Results, SurviveTheFile) {
  const ScratchDir folder;
  RunResult run = sample_run();
  run.shard = {2, 3, {"a", "b", "c"}};
  run.probes[1].checks[0].expected = std::nan("");
  write_results_json(folder / "results.json", run);
  const RunResult read = read_results_json(folder / "results.json");
  EXPECT_EQ(read.probes[1].checks[0].measured, 0.70213);
  EXPECT_EQ(read.probes[1].checks[0].worst_pixel->expected[2], 6);
  EXPECT_EQ(read.shard->whole.size(), 3);
  EXPECT_THAT(describe(read.probes[1]), HasSubstr("measured 0.70213, expected not finite, limit ±0.001 (ratio)"));
}

TEST(Results, NeedOnlyTheDocumentedKeysAndRefuseWhatIsUnclear) {
  const ScratchDir folder;
  const auto error_reading = [&](const std::string& format, const std::string& probe) {
    return error_of([&] {
      read_results_json(folder.write("r.json", R"({"format": )" + format + R"(, "probes": [)" + probe + "]}"));
    });
  };
  EXPECT_EQ(error_reading("1", R"({"name": "a", "status": "Pass", "later": 1})"), "");
  EXPECT_THAT(error_reading("2", ""), HasSubstr("format 2"));
  EXPECT_THAT(error_reading("1", R"({"name": "a", "status": "Fine"})"), HasSubstr("\"Fine\" is not a status"));
  EXPECT_THAT(error_reading("1", R"({"name": "a"})"), HasSubstr("status"));
  EXPECT_THAT(error_reading("1", R"({"name": "a", "status": "Pass", "checks": [{"name": "c", "status": "Pass"}]})"),
              HasSubstr("measured"));
  EXPECT_THAT(error_reading("1", std::string(100'000, '[')), HasSubstr("r.json"));
}

TEST(Results, HoldOnlyIfEveryColumnJudgedSomething) {
  const ProbeResult skipped{.status = Status::skip, .column = "b"};
  EXPECT_FALSE(holds({}));
  EXPECT_FALSE(holds({.probes = {skipped}}));
  EXPECT_TRUE(holds({.probes = {skipped, {.status = Status::expected_fail}}}));
  EXPECT_FALSE(holds({.probes = {{.status = Status::pass, .column = "a"}, skipped}, .columns = {{"a"}, {"b"}}}));
  EXPECT_EQ(xpath(junit_xml({.probes = {{.status = Status::skip}}}, "."), "count(//error)"), "1");
}

TEST(Results, SayHowMuchOfALimitWasUsed) {
  EXPECT_EQ(share_of_limit({"", Status::pass, 9, 10, 4, Relation::near}), 0.25);
  EXPECT_EQ(share_of_limit({"", Status::pass, 4, 0, 2, Relation::above}), 0);
  EXPECT_EQ(share_of_limit({"", Status::fail, 1, 0, 2, Relation::above}), 2);
  const auto with_ideal = [](Relation relation, double measured, double limit) {
    return share_of_limit(
        {.status = Status::pass, .measured = measured, .limit = limit, .relation = relation, .ideal = 1});
  };
  EXPECT_EQ(with_ideal(Relation::below, 1.125, 1.5), 0.25);
  EXPECT_EQ(with_ideal(Relation::below, 0.5, 1.5), 0);
  EXPECT_EQ(with_ideal(Relation::above, 0.875, 0.5), 0.25);
  EXPECT_EQ(share_of_limit({"", Status::fail, 6, 0, 2, Relation::below}), 3);
  EXPECT_TRUE(std::isinf(share_of_limit({"", Status::fail, -1, 0, 2, Relation::above})));
}

TEST(Reports, CsvIsDeqpRunners) {
  EXPECT_EQ(results_csv(sample_run()),
            "good,Pass,0.250\nwall,Fail,1.500\nhung,Timeout,0.000\nknown,ExpectedFail,0.000\n");
}

TEST(Reports, JunitAttachesTheBlamedErrorMapFirst) {
  const std::string xml = junit_xml(sample_run(), "ci/out");
  EXPECT_EQ(xpath(xml, "concat(//@tests, //@failures, //@errors, //@skipped)"), "4111");
  EXPECT_THAT(xpath(xml, "string(//testcase[@name='wall']/failure)"), HasSubstr("worst pixel: (3, 4) of point"));
  EXPECT_THAT(xpath(xml, "string(//system-out)"), testing::StartsWith("[[ATTACHMENT|ci/out/wall/point.error.png]]\n"));
}

TEST(Reports, JunitAttachesTheSheetAndGivesBothCommands) {
  RunResult run = sample_run();
  run.probes[1].sheet = "wall/summary.png";
  run.probes[1].rerun_command = "probe_wall out --shader mine.glsl";
  const std::string xml = junit_xml(run, "ci/out");
  EXPECT_EQ(xpath(xml, "string(//system-out)"), "[[ATTACHMENT|ci/out/wall/summary.png]]\n");
  EXPECT_THAT(xpath(xml, "string(//failure)"),
              HasSubstr("reproduce: probe_wall out\ntry a fix: probe_wall out --shader mine.glsl\n"));
}

TEST(Reports, KeepUsersTextAsText) {
  const std::string name = "=1,\"<b>]]>&|[a](b)`*\x01\xFF\uFFFF\n# x";
  const RunResult run{.probes = {{.name = name, .message = name}}};
  EXPECT_EQ(xpath(junit_xml(run, "."), "string(//testcase/@name)"), "=1,\"<b>]]>&|[a](b)`*\\x01\uFFFD\uFFFD\\x0a# x");
  EXPECT_EQ(results_csv(run), "\"'=1,\"\"<b>]]>&|[a](b)`*\\x01\xFF\uFFFF\\x0a# x\",Fail,0.000\n");
  for (const char* markup : {"<b>", "[a]", "`", "*", "&|", "\n# x"})
    EXPECT_THAT(step_summary(run), Not(HasSubstr(markup)));
}

TEST(Reports, SummaryStaysWithinGithubsLimit) {
  RunResult run;
  run.probes.assign(1000, {.name = "wall_evenness", .message = std::string(2000, '<')});
  const std::string summary = step_summary(run);
  EXPECT_LT(summary.size(), 1 << 20);
  EXPECT_THAT(summary, testing::AllOf(HasSubstr("1000 Fail"), HasSubstr("| wall_evenness |"), HasSubstr("more |")));
}

TEST(Reports, AppendTheSummaryAndStandWithoutIt) {
  const ScratchDir folder;
  set_environment("GITHUB_STEP_SUMMARY", folder.write("summary.md", "earlier"));
  write_reports(folder.path(), sample_run());
  EXPECT_THAT(read_text(folder / "summary.md"), testing::StartsWith("earlier\n## ❌ luxprobe: 1 Pass"));
  EXPECT_TRUE(std::filesystem::exists(folder / "junit.xml"));

  set_environment("GITHUB_STEP_SUMMARY", folder / "absent/summary.md");
  write_reports(folder / "again", sample_run());
  set_environment("GITHUB_STEP_SUMMARY", "");
  for (const char* name : report_names) EXPECT_TRUE(std::filesystem::exists(folder / "again" / name));
}

}  // namespace
}  // namespace lux
