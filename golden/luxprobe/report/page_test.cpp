// Opens a report from the disk in headless Chromium, as someone does with a downloaded artifact.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <limits>

#include "luxprobe/base/process.h"
#include "luxprobe/image/write.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

constexpr const char* markup = "z</script><b>bold</b><!--&amp;\"'#?";

RunResult run_with_two_failures(const ScratchDir& folder) {
  RgbImage rendered{8, 8, std::vector<float>(192, 50.0F)};
  const auto pixel = [&](std::size_t x, std::size_t y) { return &rendered.values[3 * (8 * y + x)]; };
  *pixel(5, 6) = 123456.79F;
  *pixel(4, 6) = 1.5e-20F;
  *pixel(0, 7) = std::numeric_limits<float>::quiet_NaN();
  write_exr(folder / "wall #1.exr", rendered);
  write_exr(folder / "reference.exr", {8, 8, std::vector<float>(192, 25.0F)});
  folder.write("codes.png", encode_png(1, 1, 4, std::array<std::uint8_t, 4>{10, 20, 30, 0}));

  RunResult run;
  for (int i = 0; i < 500; ++i) {
    run.probes.push_back({.name = fmt::format("passing_{}", i), .status = Status::pass});
    run.probes.back().frames = {{.name = "frame", .width = 1, .height = 1, .rendered = {.picture = "codes.png"}}};
  }
  run.probes.push_back({.name = "wall",
                        .command = "probe_wall out",
                        .checks = {{.name = "fine", .status = Status::pass},
                                   {"evenness", Status::fail, 0.75, 0.5, 0.125, Relation::near, "nits", "", "",
                                    WorstPixel{"wall", 5, 6}}},
                        .frames = {{"wall", 8, 8, 0.01, {.values = "wall #1.exr"}, {.values = "reference.exr"}}},
                        .plots = {{"falloff", "m", "nits", {1, 2, 3}, {9, 4, 1}, {9, 4, 2}}}});
  run.probes.push_back({.name = markup,
                        .claim = markup,
                        .message = markup,
                        .checks = {{.name = markup, .unit = markup, .basis = markup, .worst_case = markup}},
                        .frames = {{markup, 1, 1, 1, {"codes.png", "codes.png"}, {.picture = "//absent/frame.png"}}}});
  return run;
}

// What page_test.js found, one finding a line.
std::string findings(const ScratchDir& folder) {
  const std::string script = read_text(source_path("golden/luxprobe/report/page/page_test.js"));
  const Path page = folder.write("driven.html", read_text(folder / "report.html") + "<script>" + script + "</script>");
  std::vector<std::string> arguments = {"--headless",
                                        "--disable-gpu",
                                        "--disable-quic",
                                        "--no-first-run",
                                        "--disable-background-networking",
                                        "--disable-component-update",
                                        "--disable-sync",
                                        "--user-data-dir=" + (folder / "profile").string(),
                                        "--window-size=1400,1000",
                                        "--virtual-time-budget=600000",
                                        "--dump-dom",
                                        "file://" + page.string()};
  // Chromium's sandbox refuses root, as in a container.
  if (run_process("id", {"-u"}).out == "0\n") arguments.emplace_back("--no-sandbox");
  const ProcessResult browser =
      run_process(find_on_path("google-chrome").value_or("chromium"), arguments, {.timeout_seconds = 180});
  const std::size_t first = browser.out.find("<samp>");
  return first == std::string::npos ? browser.err : browser.out.substr(first);
}

TEST(Page, WorksOfflineByKeyboardAndShowsTheTrueValues) {
  const ScratchDir folder;
  write_reports(folder.path(), run_with_two_failures(folder));
  const std::string found = findings(folder);
  SCOPED_TRACE(found);
  for (const std::string line : {
           "title: Failed · luxprobe",
           "values loaded at first: 0",
           "cards: 2,1,1",
           "thumbnail of values: ./report.values/2.png",
           "eager images: 0",
           "check: Fail|evenness|0.75|0.5|± 0.125|nits|(5, 6)|2×",
           "command: probe_wall out",
           "readout: Pixel (5, 6)|Rendered|123456.79|Reference|25|Relative difference|+494000%",
           "replay: luxprobe eval --compare --shader 'a b' --budgets b &lt;&lt;&lt;'{}'",
           "plot points: 3",
           "beside the worst: Pixel (4, 6)|1.5e-20|50|50",
           "rendered: 188",  // The sRGB codes of 0.5, 1 and 0.25.
           "a stop up: 255",
           "flipped: 137",
           "wipe: 188,137",
           "under the pointer: Pixel (0, 7)|NaN|50|50",
           "markup shown: true",
           "markup ran: 0",
           "codes: 10/255|20/255|30/255|0/255",
           "theme changes: true",
           "addresses: true",
       }) {
    EXPECT_TRUE(found.find("\n" + line + "\n") != std::string::npos) << line;
  }
  EXPECT_THAT(found, testing::HasSubstr("\nfirst in list: Overview|wall|z"));
  EXPECT_THAT(found, testing::HasSubstr("\nfailures: wallFail|z"));
  EXPECT_THAT(found, testing::Not(testing::HasSubstr("\nerror: ")));
}

}  // namespace
}  // namespace lux
