// The product as others get it: installed and then moved, or fetched into their own build.
#include <gmock/gmock.h>

#include "luxprobe/base/process.h"
#include "luxprobe/base/system.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Package : public testing::Test {
 protected:
  static std::string run(const Path& program, const std::vector<std::string>& arguments) {
    const ProcessResult result = run_process(program, arguments, {.timeout_seconds = 1200});
    EXPECT_EQ(result.exit_code, 0) << program << "\n" << result.out << result.err;
    return result.out;
  }

  void build_outside(const std::string& target, std::vector<std::string> settings) const {
    settings.insert(settings.end(), {"-G", "Ninja", "-S", source_path("ci/package/outside_project"), "-B", outside});
    run("cmake", settings);
    run("cmake", {"--build", outside, "--target", target, "-j", std::to_string(usable_cores())});
  }

  void expect_engine(const std::vector<std::string>& settings) const {
    build_outside("engine", settings);
    EXPECT_THAT(run(outside / "engine", {}), StartsWith("63.662 cd"));  // 800 lm over a whole sphere.
  }

  void expect_outside_probe(const std::vector<std::string>& settings, const Path& luxprobe) const {
    build_outside("probe_desk_lamp", settings);
    EXPECT_THAT(run(luxprobe, {"run", folder / "out", "desk_lamp", "--probes", outside}), HasSubstr("Pass  desk_lamp"));
  }

  Path install() const {
    run("cmake", {"--install", built_program(".."), "--prefix", folder / "first"});
    std::filesystem::rename(folder / "first", folder / "moved here");
    return folder / "moved here";
  }

  ScratchDir folder;
  const Path outside = folder / "outside";
};

TEST_F(Package, WorksFromAMovedPrefixThatKnowsNothingOfTheCheckout) {
  const Path prefix = install();
  const std::string checkout = source_path("").parent_path();
  EXPECT_EQ(run_process("grep", {"-rlF", checkout + "/", prefix}).out, "");

  const Path luxprobe = prefix / "bin/luxprobe";
  const Path goldens = prefix / "share/luxprobe/goldens";
  EXPECT_THAT(run(luxprobe, {"run", folder / "out", "--golden", goldens}), HasSubstr("Passed"));
  const Path core = folder.write("core.glsl", "#include <luxprobe/lighting.glsl>\n#define lux_shade lux_evaluate\n");
  run(prefix / "bin/probe_wall_evenness", {folder / "alone", "--shader", core});
  const ProcessResult exr_diff = run_process(
      prefix / "bin/luxdiff",
      {goldens / "wall_evenness/physical_point_wall.exr", goldens / "wall_evenness/physical_strip_wall.exr"});
  EXPECT_EQ(exr_diff.exit_code, 1) << exr_diff.err;

  expect_engine({"-DCMAKE_PREFIX_PATH=" + prefix.string()});
  expect_outside_probe({}, luxprobe);
}

TEST_F(Package, CompletesInBashAndZsh) {
  const Path prefix = install();
  const auto in_bash = [&](const std::string& words) {
    return run("bash", {"-c", R"(. "$0"; COMP_WORDS=("$1" $2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                                 _luxprobe "$1"; echo "${COMPREPLY[@]}")",
                        prefix / "share/bash-completion/completions/luxprobe", prefix / "bin/luxprobe", words});
  };
  // Zsh's own compadd works only at a prompt, so this one stands in for it.
  const auto in_zsh = [&](const std::string& words) {
    return run("zsh", {"-c", R"(compadd() { shift; print -r -- ${(M)@:#$PREFIX*} }; _files() { }
                                words=("$1" ${=2}); CURRENT=$#words; PREFIX=$words[-1]; file=$0; () { . $file })",
                       prefix / "share/zsh/vendor-completions/_luxprobe", prefix / "bin/luxprobe", words});
  };
  for (const auto& [words, completion] :
       {std::pair{"sw", "sweep\n"}, {"run --gol", "--golden\n"}, {"run out wall", "wall_evenness\n"}}) {
    EXPECT_EQ(in_bash(words), completion);
    EXPECT_EQ(in_zsh(words), completion);
  }
}

TEST(Setup, ListsWhatToInstallOnAnotherSystem) {
  const ProcessResult result =
      run_process("/bin/bash", {source_path("ci/setup"), "build"}, {.environment = {{"PATH", "/no/apt-get/here"}}});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr("not Debian"), HasSubstr("libvulkan-dev")));
}

TEST_F(Package, CanBeFetchedFromGitWithOrWithoutVulkan) {
  expect_engine({"-DLUXPROBE_URL=file://" + source_path("").string(), "-DLUXPROBE_VULKAN=OFF",
                 "-DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON"});
  build_outside("luxdiff", {});
  const Path picture = source_path("docs/images/room.png");
  run(outside / "_deps/luxprobe-build/bin/luxdiff", {picture, picture});

  expect_outside_probe({"-DLUXPROBE_VULKAN=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=OFF"}, built_program("luxprobe"));
}

}  // namespace
}  // namespace lux
