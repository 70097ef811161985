#include "luxprobe/base/process.h"

#include <gmock/gmock.h>

#include <csignal>

#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

ProcessResult shell(const std::string& script, const ProcessOptions& options = {}) {
  return run_process("sh", {"-c", script}, options);
}

TEST(Process, TakesInputAndEnvironmentAndGivesBothStreams) {
  const std::string input(1 << 20, 'x');
  const ProcessResult result =
      shell("cat; echo $HOME >&2; exit 3", {.environment = {{"HOME", "elsewhere"}}, .input = input});
  EXPECT_TRUE(result.out == input);
  EXPECT_EQ(result.err, "elsewhere\n");
  EXPECT_EQ(describe_ending(result), "exited with code 3");
}

TEST(Process, TellsASignalFromAnExit) {
  const ProcessResult result = shell("kill -TERM $$");
  EXPECT_EQ(result.signal, SIGTERM);
  EXPECT_EQ(result.exit_code, -1);
  EXPECT_THAT(error_of([] { run_process("/absent/program", {}); }), HasSubstr("/absent/program: No such file"));
}

TEST(Process, KeepsTheEndOfALongStream) {
  const ProcessResult result = shell("seq 100000", {.max_output_bytes = 1000});
  EXPECT_LE(result.out.size(), 1000);
  EXPECT_THAT(result.out, testing::EndsWith("99999\n100000\n"));
}

TEST(Process, LeavesNoDescendantOnExitOrTimeout) {
  const ScratchDir folder;
  const Path lock = folder / "lock";
  // The descendant holds a lock for as long as it lives.
  const std::string start = "exec 9>" + lock.string() + "; flock 9; sleep 600 & ";
  EXPECT_FALSE(shell(start + "exit").timed_out);
  EXPECT_EQ(run_process("flock", {"-w", "20", lock, "true"}).exit_code, 0);
  EXPECT_TRUE(shell(start + "wait", {.timeout_seconds = 0.2}).timed_out);
  EXPECT_EQ(run_process("flock", {"-w", "20", lock, "true"}).exit_code, 0);
}

TEST(Process, GivesEachJobItsOwnOutput) {
  std::vector<std::string> heard;
  const auto reply = [&](ProcessResult& so_far) -> std::optional<std::string> {
    if (!so_far.out.ends_with('\n')) return std::nullopt;
    heard.push_back(so_far.out);
    return heard.size() == 1 ? "echo second\n" : "echo last words >&2; exit 3\n";
  };
  const ProcessResult result = shell("echo first; while read -r job; do eval \"$job\"; done", {.reply = reply});
  EXPECT_THAT(heard, testing::ElementsAre("first\n", "second\n"));
  EXPECT_EQ(result.out + result.err, "last words\n");
  EXPECT_EQ(result.exit_code, 3);
}

TEST(Process, QuotesWordsForAShell) {
  EXPECT_EQ(shell(shell_line({"printf", "%s|", "it's", "", "$HOME *", "a\nb"})).out, "it's||$HOME *|a\nb|");
}

}  // namespace
}  // namespace lux
