// The product as others get it: installed and then moved, or fetched into their own build.
#include <gmock/gmock.h>

#include "luxprobe/support/process.h"
#include "luxprobe/support/system.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

class Package : public testing::Test {
 protected:
  static std::string run(const Path& program, const std::vector<std::string>& arguments) {
    const ProcessResult result = run_process(program, arguments, {.timeout_seconds = 1200});
    EXPECT_EQ(result.exit_code, 0) << program << "\n" << result.out << result.err;
    return result.out;
  }

  void build_and_run_outside_probe(const std::string& setting, const Path& luxprobe) const {
    run("cmake", {"-G", "Ninja", "-S", source_path("ci/package/outside_project"), "-B", folder / "outside", setting});
    run("cmake", {"--build", folder / "outside", "--target", "probe_desk_lamp", "-j", std::to_string(usable_cores())});
    EXPECT_THAT(run(luxprobe, {"run", folder / "out", "desk_lamp", "--probes", folder / "outside"}),
                HasSubstr("Pass  desk_lamp"));
  }

  ScratchDir folder;
};

TEST_F(Package, WorksFromAMovedPrefixThatKnowsNothingOfTheCheckout) {
  run("cmake", {"--install", built_program(".."), "--prefix", folder / "first"});
  const Path prefix = folder / "moved here";
  std::filesystem::rename(folder / "first", prefix);
  const std::string checkout = source_path("").parent_path();
  EXPECT_EQ(run_process("grep", {"-rlIF", checkout, prefix}).out, "");

  const Path luxprobe = prefix / "bin/luxprobe";
  EXPECT_THAT(run(luxprobe, {"run", folder / "out", "--golden", prefix / "share/luxprobe/goldens"}),
              HasSubstr("Passed"));
  const Path core = folder.write("core.glsl", "#include <luxprobe/lighting.glsl>\n#define lux_shade lux_evaluate\n");
  run(prefix / "bin/probe_wall_evenness", {folder / "alone", "--shader", core});
  build_and_run_outside_probe("-DCMAKE_PREFIX_PATH=" + prefix.string(), luxprobe);

  const auto complete = [&](const std::string& words) {
    return run(
        "bash",
        {"-c",
         R"(. "$0"; COMP_WORDS=("$1" $2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _luxprobe "$1"; echo "${COMPREPLY[@]}")",
         prefix / "share/bash-completion/completions/luxprobe", luxprobe, words});
  };
  EXPECT_EQ(complete("sw"), "sweep\n");
  EXPECT_EQ(complete("run --gol"), "--golden\n");
  EXPECT_EQ(complete("run out wall"), "wall_evenness\n");
}

TEST_F(Package, CanBeFetchedFromGit) {
  build_and_run_outside_probe("-DLUXPROBE_URL=file://" + source_path("").string(), built_program("luxprobe"));
}

}  // namespace
}  // namespace lux
