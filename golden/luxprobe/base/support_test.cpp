#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <latch>

#include "luxprobe/base/command_line.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Files, AFailedWriteKeepsWhatWasThereAndLeavesNothing) {
  const ScratchDir folder;
  folder.write("taken/inside", "kept");
  EXPECT_THAT(error_of([&] { write_file(folder / "taken", "new"); }), HasSubstr("cannot write"));
  EXPECT_EQ(read_text(folder / "taken/inside"), "kept");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, ReadsUpToItsLimitAndNoFurther) {
  const ScratchDir folder;
  const Path file = folder.write("ten", "0123456789");
  EXPECT_EQ(read_file(file, 10), "0123456789");
  EXPECT_THAT(error_of([&] { read_file(file, 9); }), HasSubstr("limit"));
  EXPECT_THAT(error_of([&] { read_file("/dev/zero", 1 << 20); }), HasSubstr("limit"));
  EXPECT_THAT(error_of([&] { read_file(folder.path(), 10); }), HasSubstr("directory"));
}

TEST(Files, TextLosesItsByteOrderMarkAndUtf16IsNamed) {
  const ScratchDir folder;
  EXPECT_EQ(read_text(folder.write("marked", "\xEF\xBB\xBFtext")), "text");
  EXPECT_THAT(error_of([&] { read_text(folder.write("wide", "\xFF\xFEt")); }), HasSubstr("UTF-16"));
}

TEST(Files, APathLiesWithinAFolderByWhereItLeads) {
  const ScratchDir folder;
  folder.write("in/file", "");
  std::filesystem::create_directory_symlink("..", folder / "in/up");
  for (const char* inside : {"in", "in/", "in/absent/deeper", "in/up/in/file"})
    EXPECT_TRUE(lies_within(folder / inside, folder / "in")) << inside;
  for (const char* outside : {"inner", "in/..", "in/up/other", "in/absent/../../other"})
    EXPECT_FALSE(lies_within(folder / outside, folder / "in")) << outside;
}

TEST(DirectoryLock, AdmitsOneHolderAtATime) {
  const ScratchDir folder;
  const auto take = [&] { const DirectoryLock lock(folder.path()); };
  {
    const DirectoryLock first(folder.path());
    EXPECT_THAT(error_of(take), HasSubstr("another run is using"));
  }
  EXPECT_EQ(error_of(take), "");
}

TEST(Crash, IsExplainedOnlyIfMemoryWasRefused) {
  const auto crash_after = [](int error, void (*crash)()) {
    explain_crashes_from_want_of_memory("no room");
    errno = error;
    crash();
  };
  for (void (*crash)() : {+[] { std::abort(); }, +[] { std::terminate(); }}) {
    EXPECT_EXIT(crash_after(ENOMEM, crash), testing::ExitedWithCode(exit_cannot_judge), "^no room");
    EXPECT_EXIT(crash_after(ENOENT, crash), testing::KilledBySignal(SIGABRT), "");
  }
}

TEST(Parallel, CallsEachIndexOnceAlsoWhenNested) {
  for (const std::size_t count : {0U, 1U, 3U, 1001U}) {
    std::vector<std::atomic<int>> calls(5 * count);
    parallel_for(5,
                 [&](std::size_t outer) { parallel_for(count, [&](std::size_t i) { ++calls[outer * count + i]; }); });
    EXPECT_EQ(std::ranges::count(calls, 1, [](const auto& call) { return call.load(); }), 5 * count);
  }
}

TEST(Parallel, RethrowsFromAnyThread) {
  for (std::size_t faulty = 0; faulty < 50; ++faulty) {
    const auto work = [&](std::size_t i) {
      if (i == faulty) fail("{}", i);
    };
    EXPECT_EQ(error_of([&] { parallel_for(50, work); }), std::to_string(faulty));
  }
}

TEST(Workers, RunAsManyAtOnceAsAskedAndRethrow) {
  constexpr int count = 5;
  std::latch all_started(count);
  Workers workers(count);
  for (int i = 0; i < count; ++i) workers.start([&] { all_started.arrive_and_wait(); });
  workers.start([] { fail("the last"); });
  EXPECT_EQ(error_of([&] { workers.finish(); }), "the last");
}

TEST(Terminal, ControlCharactersAreSpelledOut) { EXPECT_EQ(printable("a\x1b[2J\né"), "a\\x1b[2J\\x0aé"); }

struct Parsed {
  int exit_code = 0;
  int count = 7;
  double share = 0;
  std::optional<Path> file;
  std::vector<std::string> tags;
  std::vector<std::string> names;
};

Parsed parse(std::vector<std::string> words) {
  words.insert(words.begin(), "program");
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  Parsed parsed;
  parsed.exit_code = run_program({"program"}, static_cast<int>(argv.size()), argv.data(), [&](Command command) {
    command.add("NAME", parsed.names, "");
    command.add("--count N", parsed.count, "").between(1, 99);
    command.add("--share X", parsed.share, "");
    command.add("--file FILE", parsed.file, "");
    command.add("--tag TAG", parsed.tags, "");
    command.action([] { return exit_does_not_hold; });
  });
  return parsed;
}

TEST(CommandLine, ARepeatedOptionTakesOneWordEachTime) {
  const Parsed parsed = parse({"--tag", "a", "x", "--tag", "b", "y", "--count", "010"});
  EXPECT_EQ(parsed.exit_code, exit_does_not_hold);
  EXPECT_THAT(parsed.tags, ElementsAre("a", "b"));
  EXPECT_THAT(parsed.names, ElementsAre("x", "y"));
  EXPECT_EQ(parsed.count, 10);
}

TEST(CommandLine, WhatIsNotPlainlyAValueIsRefused) {
  using Words = std::vector<std::string>;
  for (const Words& words : {Words{"--share", "0,5"}, Words{"--share", "nan"}, Words{"--count", "1.5"},
                             Words{"--count", "100"}, Words{"--file", ""}, Words{"--unknown"}}) {
    EXPECT_EQ(parse(words).exit_code, exit_cannot_judge) << words.back();
  }
}

}  // namespace
}  // namespace lux
