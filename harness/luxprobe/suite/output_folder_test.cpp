// What the commands may and may not replace in the folder that they are given.
#include "luxprobe/suite/fakes_test.h"

namespace lux {
namespace {

namespace fs = std::filesystem;

class Folders : public WithFakeProbes {
 protected:
  ProcessResult run_real(const std::string& command, Words flags = {}) const {
    flags.insert(flags.begin(), {command, scratch / "out", "wall_evenness"});
    return luxprobe(flags);
  }

  // As release 0.1.0 left its folders, and as an upload that skips hidden files does.
  void drop_ledgers() const {
    for (const Path& file : std::vector<Path>(fs::recursive_directory_iterator(scratch.path()), {})) {
      if (file.filename() == ".luxprobe-files") fs::remove(file);
    }
  }

  bool has(const Path& name) const { return exists(scratch / "out" / name); }

  const RgbImage flat{2, 1, std::vector<float>(6, 50.0F)};
};

TEST_F(Folders, AFileThatOnlyHasOurNameIsRefusedAndKept) {
  add("fake_a", Status::pass, flat);
  ASSERT_THAT(run({}, "part"), Exits(0, "Passed"));
  for (const std::string name : {"report.html", "results.json", "results.csv", "junit.xml", "fake_a/result.json"}) {
    const Path mine = scratch.write("out/" + name, "mine");
    EXPECT_THAT(run(), Exits(2, name));
    EXPECT_THAT(luxprobe({"merge", scratch / "out", scratch / "part"}), Exits(2, name));
    EXPECT_EQ(read_text(mine), "mine");
    fs::remove_all(scratch / "out");
  }
}

TEST_F(Folders, AFileThatHasReplacedOursIsKeptWhileTheStaleReportsGo) {
  add("fake_a", Status::pass, flat);
  ASSERT_THAT(run({}, "other"), Exits(0, "Passed"));
  for (const std::string name : {"report.html", "results.json", "results.csv", "junit.xml"}) {
    ASSERT_THAT(run(), Exits(0, "Passed"));
    std::string edited = read_text(scratch / "out" / name);
    edited[edited.find("fake_a") + 5] = 'b';  // Of the same size, and still plainly luxprobe's.
    const Path file = scratch.write("out/" + name, edited);
    EXPECT_THAT(run(), Exits(2, name));
    EXPECT_THAT(run(), Exits(2, name));
    EXPECT_EQ(read_text(file), edited);
    fs::remove(file);
    EXPECT_FALSE(has("report.html") || has("results.json") || has("results.csv") || has("junit.xml"));
  }
  const Path frame = scratch.write("out/fake_a/wall.exr", "mine");
  EXPECT_THAT(run(), Exits(2, "wall.exr"));
  EXPECT_EQ(read_text(frame), "mine");
}

TEST_F(Folders, AProbeOverwritesNoPictureOfTheUsersAndNoInput) {
  const Path mine = scratch.write("out/wall_evenness/physical_point_wall.png", "mine");
  EXPECT_THAT(run_real("run"), Exits(2, "physical_point_wall.png"));
  EXPECT_THAT(run_process(built_program("probe_wall_evenness"), {scratch / "out"}),
              Exits(2, "physical_point_wall.png"));
  EXPECT_EQ(read_text(mine), "mine");

  add("fake_a", Status::pass, flat);
  ASSERT_THAT(run(), Exits(0, "Passed"));
  const std::string shader = scratch.write("shader.glsl", R"(#include <luxprobe/types.glsl>
      layout(set = 1, binding = 0) uniform sampler2D table;
      LuxLighting lux_shade(LuxLight light, LuxSurface at) { return LuxLighting(texture(table, vec2(0)).rgb, vec3(0)); })");
  EXPECT_THAT(run({"--shader", shader, "--texture", "table=" + (scratch / "out/fake_a/wall.exr").string()}),
              Exits(2, "wall.exr is also an input"));
  EXPECT_TRUE(has("fake_a/wall.exr"));
}

TEST_F(Folders, ARunTakesItsInputsFromItsOwnFolder) {
  add("fake_a", Status::fail);
  ASSERT_THAT(run({"--budgets", scratch.write("budgets.toml", "")}), Exits(1, "Failed"));
  const std::string baseline = read_text(scratch / "out/results.csv");
  Words flags = {"--baseline", scratch / "out/results.csv", "--budgets", scratch / "out/replay/budgets.toml"};
  flags.emplace_back("mistyped");
  EXPECT_THAT(run(flags), Exits(2, "mistyped"));
  EXPECT_FALSE(has("junit.xml"));
  flags.pop_back();
  EXPECT_THAT(run(flags), Exits(0, "1 ExpectedFail"));
  EXPECT_EQ(read_text(scratch / "out/results.previous.csv"), baseline);
  EXPECT_THAT(read_text(scratch / "out/results.csv"), testing::HasSubstr("ExpectedFail"));
}

TEST_F(Folders, AKilledRunLeavesNoVerdictAndNothingInTheWay) {
  add("fake_a", Status::pass, flat);
  ASSERT_THAT(run(), Exits(0, "Passed"));
  add_script("fake_a", "deliver; kill -KILL $PPID");
  EXPECT_EQ(run().signal, 9);
  EXPECT_FALSE(has("results.json") || has("report.html"));
  add_script("fake_a", "exit 0");
  EXPECT_THAT(run(), Exits(1, "left no result.json"));
}

TEST_F(Folders, AFolderWithoutLedgersIsKnownByItsContents) {
  const Words flags = {"--shard", "1/1", "--budgets", scratch.write("budgets.toml", "")};
  ASSERT_THAT(run_real("run", flags), Exits(0, "Passed"));
  drop_ledgers();
  scratch.write("budgets.toml", "# Changed.");
  EXPECT_THAT(run_real("run", flags), Exits(0, "Passed"));

  drop_ledgers();
  const Path picture = scratch / "out/wall_evenness/physical_point_wall.png";
  write_png(picture, flat);
  const std::string mine = read_file(picture, 1000);
  EXPECT_THAT(run_real("run"), Exits(2, "physical_point_wall.png"));
  EXPECT_EQ(read_file(picture, 1000), mine);
}

TEST_F(Folders, AnExportReplacesOnlyAnExport) {
  for (const std::string name : {"cases.jsonl", "index.json", "scenes/wall_evenness/physical_point_wall.gltf"}) {
    const Path mine = scratch.write("out/" + name, "mine");
    EXPECT_THAT(run_real("export"), Exits(2, name));
    EXPECT_EQ(read_text(mine), "mine");
    fs::remove(mine);
  }
  EXPECT_THAT(run_real("export"), Exits(0, "index.json"));
  drop_ledgers();
  const std::string budgets = scratch.write("budgets.toml", "[conventions]\nscale = 2");
  EXPECT_THAT(run_real("export", {"--budgets", budgets}), Exits(0, "index.json"));
}

TEST_F(Folders, CompileLeavesNoStaleShaderAndReplacesNoOther) {
  const std::string text = R"(#include <luxprobe/types.glsl>
      LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0), vec3(0)); })";
  const Words compile = {"compile", scratch / "out.spv", "--shader", scratch.write("shader.glsl", text)};
  ASSERT_THAT(luxprobe(compile), Exits(0, ""));
  EXPECT_THAT(luxprobe({"compile", scratch / "out.spv", "--shader", scratch / "out.spv"}), Exits(2, "also the input"));
  scratch.write("shader.glsl", text + "typo");
  EXPECT_THAT(luxprobe(compile), Exits(2, "shader.glsl"));
  EXPECT_FALSE(exists(scratch / "out.spv"));
  scratch.write("out.spv", "\x03\x02\x23\x07 of another compiler");
  EXPECT_THAT(luxprobe(compile), Exits(2, "not SPIR-V that luxprobe compiled"));
}

}  // namespace
}  // namespace lux
