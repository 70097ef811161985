// The command as users run it, which also covers the store's rules, trees and approval.
#include <gmock/gmock.h>

#include <cmath>

#include "luxprobe/base/process.h"
#include "luxprobe/image/write.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string grey_png(std::uint8_t code, int side = 8) {
  return encode_png(side, side, 1, std::vector(static_cast<std::size_t>(side * side), code));
}

class Luxdiff : public testing::Test {
 protected:
  void SetUp() override { current_path(folder.path()); }
  void TearDown() override { current_path(start); }

  // Returns the exit code, and keeps what was printed.
  int run(const std::vector<std::string>& arguments) {
    const ProcessResult result = run_process(built_program("luxdiff"), arguments, {{{"GITHUB_STEP_SUMMARY", ""}}});
    out = result.out;
    err = result.err;
    return result.exit_code;
  }

  void write_pair(const std::string& name, std::uint8_t reference, std::uint8_t test) const {
    folder.write("ref/" + name, grey_png(reference));
    folder.write("new/" + name, grey_png(test));
  }

  Path start = std::filesystem::current_path();
  ScratchDir folder;
  std::string out;
  std::string err;
};

TEST_F(Luxdiff, ExitCodesAndOutput) {
  write_pair("a.png", 10, 12);
  EXPECT_EQ(run({"ref/a.png", "new/a.png"}), 1);
  EXPECT_THAT(out, StartsWith("different: 64 of 64 pixels differ"));
  EXPECT_EQ(run({"--ignore", "0,0,4,8", "ref/a.png", "new/a.png", "--ignore", "4,0,4,7", "--json"}), 1);
  EXPECT_THAT(out,
              AllOf(HasSubstr(R"("verdict":"different")"), HasSubstr(R"("differing_pixels":4,"excused_pixels":60)")));
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "--abs", "2/255"}), 0);
  EXPECT_THAT(out, StartsWith("same"));
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "--abs", "0,5"}), 2);
  EXPECT_THAT(err, HasSubstr("--abs: '0,5' is not a number"));
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "--abs=2/255"}), 0);
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "--absolute", "1"}), 2);
  EXPECT_EQ(run({"approve", "--help"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("--prune"), HasSubstr("--psnr")));
  EXPECT_EQ(run({"ref/a.png"}), 2);
  EXPECT_EQ(run({"ref", "new/a.png"}), 2);
  EXPECT_EQ(run({"ref/a.png", "new/b.png"}), 2);
  EXPECT_THAT(err, HasSubstr("new/b.png"));
}

TEST_F(Luxdiff, EqualBytesDoNotHideABrokenFile) {
  std::string file = grey_png(1, 200);
  folder.write("cut.png", file.substr(0, file.size() - 1));
  file[file.size() - 30] ^= 1;
  folder.write("damaged.png", file);
  EXPECT_EQ(run({"cut.png", "cut.png"}), 2);
  EXPECT_THAT(err, HasSubstr("it is truncated"));
  EXPECT_EQ(run({"damaged.png", "damaged.png"}), 2);
  EXPECT_THAT(err, HasSubstr("it is damaged"));
}

TEST_F(Luxdiff, OnlyAnExrNeedsTheModule) {
  write_exr("a.exr", {1, 1, {0, 1, 2}});
  write_exr("b.exr", {1, 1, {0, 1, 3}});
  folder.write("cut.exr", read_text("a.exr").substr(0, 100));
  EXPECT_EQ(run({"a.exr", "a.exr"}), 0);
  EXPECT_EQ(run({"a.exr", "b.exr"}), 1);
  EXPECT_EQ(run({"a.exr", "cut.exr"}), 2);
  EXPECT_THAT(err, HasSubstr("cut.exr: it is truncated"));

  copy_file(built_program("luxdiff"), folder / "alone");
  write_pair("a.png", 1, 1);
  EXPECT_THAT(run_process("ldd", {"./alone"}).out,
              AllOf(HasSubstr("libc.so"), testing::Not(testing::ContainsRegex("OpenEXR|fmt|jpeg|tiff|webp"))));
  EXPECT_EQ(run_process("./alone", {"ref/a.png", "new/a.png"}).exit_code, 0);
  const ProcessResult result = run_process("./alone", {"a.exr", "a.exr"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("keep luxdiff-exr.so beside luxdiff"));
}

TEST_F(Luxdiff, CannotJudgeUnderAMemoryCap) {
  folder.write("a.png", grey_png(1, 2500));  // FLIP keeps both images, at 25 MB each.
  const ProcessResult result =
      run_process("sh", {"-c", "ulimit -v 50000; exec \"$0\" a.png a.png --flip 1", built_program("luxdiff")});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("out of memory"));
}

TEST_F(Luxdiff, TheDiffImageIsNeverStaleAndNeverAnInput) {
  write_pair("a.png", 10, 12);
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "out/d.png"}), 1);
  EXPECT_TRUE(exists(folder / "out/d.png"));
  EXPECT_EQ(run({"ref/a.png", "ref/a.png", "out/d.png"}), 0);
  EXPECT_FALSE(exists(folder / "out/d.png"));
  const Path third = folder.write("third.png", grey_png(1));
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "third.png"}), 2);
  EXPECT_EQ(read_text(third), grey_png(1));

  create_directory_symlink(folder / "new", folder / "link");
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "link/a.png"}), 2);
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "absent/../link/a.png"}), 2);
  EXPECT_EQ(run({"ref/a.png", "ref/a.png", "new/a.png", "--mask", "new/a.png"}), 2);
  EXPECT_EQ(read_text(folder / "new/a.png"), grey_png(12));
}

TEST_F(Luxdiff, FoldersReportEveryKindOfFailure) {
  write_pair("deep/er/same.png", 1, 1);
  folder.write("new/notes.txt", "not an image");
  create_directory_symlink(folder / "new", folder / "new/loop");
  EXPECT_EQ(run({"ref", "new"}), 0);

  folder.write("new/no extension", grey_png(1));
  EXPECT_EQ(run({"ref", "new"}), 1);
  write_pair("changed.PNG", 1, 2);
  folder.write("ref/gone.png", grey_png(1));
  write_pair("broken.png", 1, 1);
  folder.write("new/broken.png", "");
  folder.write("ref/pipe.png", grey_png(1));
  run_process("mkfifo", {"new/pipe.png"});
  EXPECT_EQ(run({"ref", "new", "out"}), 2);
  EXPECT_THAT(out, HasSubstr("1 same, 1 different, 1 new, 1 missing, 2 unreadable"));
  EXPECT_THAT(err, HasSubstr("new/broken.png: it is empty"));

  const RunResult report = read_results_json(folder / "out/results.json");
  std::vector<Status> statuses;
  for (const ProbeResult& probe : report.probes) statuses.push_back(probe.status);
  EXPECT_THAT(statuses, testing::ElementsAre(Status::fail, Status::fail, Status::pass, Status::missing, Status::fail,
                                             Status::fail));
  EXPECT_TRUE(exists(folder / "out/report.images/changed.PNG/diff.png"));

  EXPECT_EQ(run({"ref/deep", "new/deep", "out"}), 0);
  EXPECT_FALSE(exists(folder / "out/report.images"));
  EXPECT_EQ(run({"ref", "new", "new/out"}), 2);
  EXPECT_FALSE(exists(folder / "new/out"));
  make_directories("empty");
  EXPECT_EQ(run({"out", "empty"}), 2);
  EXPECT_THAT(err, HasSubstr("nothing to compare"));
}

TEST_F(Luxdiff, NoImageIsPassedOverWhateverItsName) {
  write_pair("a.png", 1, 1);
  folder.write("new/notes.txt", "text");
  folder.write("ref/luxdiff.toml", "");
  for (const char* side : {"ref/", "new/"}) {
    folder.write(side + std::string("art.psd"), "8BPS 1");
    folder.write(side + std::string("dump"), "P2 1 1 9 1");
  }
  EXPECT_EQ(run({"ref", "new"}), 0);
  EXPECT_EQ(out, "passed over 1 other file: notes.txt\n3 same\n");
  EXPECT_EQ(run({"ref", "new", "--json"}), 0);
  EXPECT_THAT(out, HasSubstr(R"("passed_over":["notes.txt"])"));
  folder.write("new/dump", "P2 1 1 9 2");
  EXPECT_EQ(run({"ref", "new"}), 1);
  folder.write("new/art.psd", "8BPS 2");
  EXPECT_EQ(run({"ref", "new"}), 2);
  EXPECT_THAT(err, HasSubstr("Photoshop"));

  create_directory_symlink(folder / "ref", folder / "alias");
  EXPECT_EQ(run({"ref", "alias"}), 2);
  EXPECT_THAT(err, HasSubstr("are one folder"));
}

TEST_F(Luxdiff, PairsByTheLastWordsOfNames) {
  folder.write("results/x/button-expected.png", grey_png(1));
  folder.write("results/x/button-actual.png", grey_png(2));
  folder.write("results/x/button-diff.png", grey_png(3));
  folder.write("results/factual.png", grey_png(3));
  folder.write("results/menu_actual.png", grey_png(4));
  EXPECT_EQ(run({"results", "--pair", "expected,actual"}), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("different x/button-actual.png"), HasSubstr("new menu_actual.png"),
                         HasSubstr("passed over 2 other files: factual.png, x/button-diff.png")));
  EXPECT_EQ(run({"approve", "results", "results", "--pair", "expected,actual"}), 0);
  EXPECT_EQ(read_text("results/menu_expected.png"), grey_png(4));
  EXPECT_EQ(run({"results", "results", "out", "--pair", "expected,actual"}), 0);
  EXPECT_EQ(run({"results", "--pair", "actual,actual"}), 2);
}

TEST_F(Luxdiff, TheNullDeviceIsAnAbsentImage) {
  folder.write("a.png", grey_png(1));
  folder.write("empty.png", "");
  EXPECT_EQ(run({"/dev/null", "a.png"}), 1);
  EXPECT_THAT(out, HasSubstr("was added"));
  EXPECT_EQ(run({"a.png", "/dev/null", "--max-pixels", "100%"}), 1);
  EXPECT_THAT(out, HasSubstr("was removed"));
  EXPECT_EQ(run({"/dev/null", "/dev/null"}), 2);
  EXPECT_EQ(run({"empty.png", "a.png"}), 2);
}

TEST_F(Luxdiff, TakesGlobsInBracketsAndNamesInCapitals) {
  for (const char* name : {"a.png", "b.png", "c.png"}) write_pair(name, 1, 2);
  EXPECT_EQ(run({"approve", "ref", "new", "[ab].pn[g]"}), 0);
  EXPECT_THAT(out, HasSubstr("2 changed"));
  EXPECT_EQ(run({"ref/a.png", "new/a.png", "--channels", "[R,G]", "--tone-map", "ACES"}), 0) << err;
}

TEST_F(Luxdiff, OnlyTheContentTellsAnAttributeFileFromAnImage) {
  write_pair("a.png", 1, 1);
  folder.write("new/._a.png", "attributes");
  EXPECT_EQ(run({"ref", "new"}), 0);
  write_pair("._b.png", 1, 2);
  EXPECT_EQ(run({"ref", "new"}), 1);
}

TEST_F(Luxdiff, ApproveNeverReplacesAMask) {
  write_pair("a.png", 1, 1);
  write_pair("mask.png", 0, 0);
  folder.write("ref/luxdiff.toml", "[[rule]]\nmatch = 'a.png'\nmask = 'mask.png'");
  EXPECT_EQ(run({"ref", "new"}), 0);
  folder.write("new/mask.png", grey_png(9));
  EXPECT_EQ(run({"ref", "new"}), 1);
  EXPECT_EQ(run({"approve", "ref", "new"}), 2);
  EXPECT_EQ(read_text(folder / "ref/mask.png"), grey_png(0));
}

TEST_F(Luxdiff, PruningSparesWhatIsInUseThroughALink) {
  write_pair("real/a.png", 1, 1);
  create_directory_symlink(folder / "ref/real", folder / "ref/alias");
  create_directory_symlink(folder / "new/real", folder / "ref/renders");
  create_symlink(folder / "ref/real/a.png", folder / "ref/link.png");
  EXPECT_EQ(run({"approve", "ref", "new", "--prune"}), 0);
  EXPECT_TRUE(exists(folder / "ref/real/a.png"));
  EXPECT_TRUE(exists(folder / "new/real/a.png"));
  EXPECT_FALSE(exists(folder / "ref/link.png"));
}

TEST_F(Luxdiff, RulesApplyByGlobAndInOrder) {
  write_pair("loose.png", 10, 13);
  write_pair("sub/tight.png", 10, 12);
  folder.write("ref/masks/none.png", grey_png(0));
  const std::string loose =
      "\xEF\xBB\xBF"
      "format = 1\r\n[[rule]]\r\nmatch = '**/*.png'\r\nabs = '3/255'\r\nmask = 'masks/none.png'\r\n";
  folder.write("ref/luxdiff.toml", loose);
  EXPECT_EQ(run({"ref", "new"}), 0) << out << err;
  folder.write("ref/luxdiff.toml",
               loose + "[[rule]]\nmatch = ['x', 'sub/*']\nabs = 0.004\nignore = [[0, 0, 8, 1], '0,1,8,1']\n");
  EXPECT_EQ(run({"ref", "new"}), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("sub/tight.png: 48 of 48"), HasSubstr("1 same, 1 different")));
  EXPECT_EQ(run({"ref", "new", "--abs", "2/255"}), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("different loose.png"), HasSubstr("1 same, 1 different")));
}

TEST_F(Luxdiff, RulesInASubfolderRuleItAlone) {
  for (const char* name : {"a.png", "sub/a.png", "sub/b.png", "subway/a.png"}) write_pair(name, 10, 12);
  folder.write("ref/luxdiff.toml", "[[rule]]\nmatch = '*'\nabs = 0.5");
  folder.write("ref/sub/luxdiff.toml", "[[rule]]\nmatch = 'a.png'\nabs = 0");
  EXPECT_EQ(run({"ref", "new"}), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("different sub/a.png"), HasSubstr("3 same, 1 different")));
}

TEST_F(Luxdiff, EachDoubleStarMayMatchNoFolder) {
  for (const char* name : {"ui/x/icons/a.png", "ui/icons/x/a.png", "ui/icons/a.png"}) write_pair(name, 10, 12);
  folder.write("ref/luxdiff.toml", "[[rule]]\nmatch = 'ui/**/icons/**/a.png'\nabs = 0.5");
  EXPECT_EQ(run({"ref", "new"}), 0) << out;
}

TEST_F(Luxdiff, AFaultInTheRulesIsAnError) {
  write_pair("a.png", 1, 1);
  const std::pair<const char*, const char*> faults[] = {
      {"[[rule]]\nmatch = 'none'\nabz = 1", "luxdiff.toml:3: unknown key 'abz'"},
      {"[[rule]]\nmatch = '*'\nyiq = 5", "luxdiff.toml:3: yiq: '5' is not between"},
      {"[[rule]]\nmatch = '*'\nabs = 0,5", "luxdiff.toml:3: "},
      {"[[rule]]\nmatch = '*'\nabs = 0,5", "a point, not a comma"},
      {"[[rule]]\nabs = 1", "add match"},
      {"[[rule]]\nmatch = './ui/*'", "can match no image"},
      {"[[rule]]\nmatch = []", "can match no image"},
      {"[rule]\nmatch = '*'", "double brackets"},
      {"abs = 1", "unknown key 'abs'"},
      {"\xFF\xFE[", "save it as UTF-8"},
      {"format = 2", "upgrade"}};
  for (const auto& [text, message] : faults) {
    folder.write("ref/luxdiff.toml", text);
    EXPECT_EQ(run({"ref", "new"}), 2) << text;
    EXPECT_THAT(err, HasSubstr(message));
  }
  folder.write("ref/luxdiff.toml", std::string((4 << 20) + 1, '\n'));
  EXPECT_EQ(run({"ref", "new"}), 2);
  EXPECT_THAT(err, HasSubstr("limit of 4 MiB"));
}

TEST_F(Luxdiff, ApproveCopiesWhatIsChosenAndPrunesOnlyWhenAsked) {
  write_pair("a.png", 1, 2);
  folder.write("new/sub/b.png", grey_png(3));
  folder.write("ref/stale.png", grey_png(4));
  EXPECT_EQ(run({"approve", "ref", "new", "--prune", "--dry-run"}), 0);
  EXPECT_EQ(run({"approve", "ref", "new", "typo.png"}), 2);
  EXPECT_EQ(run({"approve", "ref", "new", "sub/*", "--prune"}), 0);
  EXPECT_EQ(read_text(folder / "ref/a.png"), grey_png(1));
  EXPECT_EQ(read_text(folder / "ref/sub/b.png"), grey_png(3));
  EXPECT_EQ(run({"approve", "ref", "new"}), 0);
  EXPECT_TRUE(exists(folder / "ref/stale.png"));
  EXPECT_EQ(run({"approve", "ref", "new", "--prune"}), 0);
  EXPECT_EQ(run({"ref", "new"}), 0);
  EXPECT_EQ(run({"approve", "first", "new"}), 0);
  EXPECT_EQ(run({"first", "new"}), 0);
}

TEST_F(Luxdiff, ApproveChangesNothingIfAnImageIsUnfit) {
  write_pair("a.png", 1, 2);
  write_exr(folder / "new/b.exr", {1, 1, {0, NAN, 0}});
  EXPECT_EQ(run({"approve", "ref", "new"}), 2);
  EXPECT_THAT(err, HasSubstr("NaN"));
  folder.write("new/b.exr", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_EQ(run({"approve", "ref", "new"}), 2);
  make_directories(folder / "empty");
  EXPECT_EQ(run({"approve", "ref", "empty", "--prune"}), 2);
  EXPECT_EQ(run({"approve", ".", "new", "a.png", "--prune"}), 2);
  EXPECT_EQ(read_text(folder / "ref/a.png"), grey_png(1));
}

}  // namespace
}  // namespace lux
