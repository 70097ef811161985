// The command on two files.
#include "luxdiff/command_test.h"

namespace lux {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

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

}  // namespace
}  // namespace lux
