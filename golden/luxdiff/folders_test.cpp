// The command on folders, which also covers the store's rules, trees and approval.
#include <cmath>

#include "luxdiff/command_test.h"
#include "luxprobe/results/results.h"

namespace lux {
namespace {

using testing::AllOf;
using testing::HasSubstr;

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
