#include "luxprobe/compiler/compile.h"

#include <gmock/gmock.h>

#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

constexpr const char* black =
    "LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0), vec3(0)); }";

// With a copy of the core, in which a test can leave marks that say whether it was read.
class CopyOfTheCore : public testing::Test {
 protected:
  void copy_to(const std::string& name) {
    copy = folder / name;
    make_directories(copy);
    std::filesystem::copy(source_path("shading/glsl/luxprobe"), copy, std::filesystem::copy_options::recursive);
  }

  // Not the file that the user includes, so that the mark is found only by the core's own includes.
  Path inner_file() const {
    for (const Path& file : std::filesystem::recursive_directory_iterator(copy)) {
      if (file.filename() == "falloff.glsl") return file;
    }
    fail("the core has no falloff.glsl");
  }

  static void mark(const Path& file) { write_file(file, read_text(file) + "\n#error their core\n"); }

  std::string error_in(const std::string& text, const std::vector<Path>& include_folders = {}) {
    return error_of([&] { compile_shader({folder.write("mine.glsl", text + "\n" + black), include_folders}); });
  }

  ScratchDir folder;
  Path copy;
  const std::string by_its_name = "#include <luxprobe/lighting.glsl>";
};

TEST_F(CopyOfTheCore, IsJudgedHoweverItIsReached) {
  copy_to("engine/luxprobe");
  EXPECT_EQ(error_in(by_its_name, {folder / "engine"}), "");
  mark(inner_file());
  EXPECT_THAT(error_in(by_its_name, {folder / "engine"}), HasSubstr("their core"));
  EXPECT_THAT(error_in(by_its_name, {copy}), HasSubstr("their core"));
  EXPECT_THAT(error_in("#include <lighting.glsl>", {copy}), HasSubstr("their core"));
  EXPECT_THAT(error_in("#include \"engine/luxprobe/lighting.glsl\""), HasSubstr("their core"));
  EXPECT_THAT(error_in(by_its_name + "\n#include \"engine/luxprobe/types.glsl\""), HasSubstr("their core"));
  EXPECT_EQ(error_in(by_its_name), "");
}

TEST_F(CopyOfTheCore, IsJudgedUnderAnotherName) {
  copy_to("engine/lux");
  mark(inner_file());
  EXPECT_THAT(error_in("#include <lux/lighting.glsl>", {folder / "engine"}), HasSubstr("their core"));
  EXPECT_THAT(error_in(by_its_name, {copy}), HasSubstr("their core"));
  EXPECT_THAT(error_in(by_its_name, {folder / "engine"}), HasSubstr("under another name"));
}

TEST_F(CopyOfTheCore, IsNeverFilledInFromTheBuiltInOne) {
  copy_to("engine/luxprobe");
  const Path lone = folder.write("patches/my_falloff.glsl", read_text(inner_file()));
  EXPECT_THAT(error_in(by_its_name + "\n#include \"" + lone.string() + "\""), HasSubstr("does not mix"));
  std::filesystem::remove(inner_file());
  EXPECT_THAT(error_in(by_its_name, {folder / "engine"}), HasSubstr("falloff.glsl; luxprobe does not mix"));
  std::filesystem::remove(copy / "types.glsl");
  EXPECT_THAT(error_in("", {folder / "engine"}), HasSubstr("has no types.glsl"));
}

TEST_F(CopyOfTheCore, IsNeverFilledInFromAnother) {
  copy_to("a/luxprobe");
  copy_to("b/luxprobe");
  EXPECT_THAT(error_in("#include \"a/luxprobe/lighting.glsl\"\n#include \"b/luxprobe/material.glsl\""),
              HasSubstr("two copies"));
  std::filesystem::remove(inner_file());
  EXPECT_THAT(error_in(by_its_name, {folder / "b", folder / "a"}), HasSubstr("does not mix"));
}

TEST_F(CopyOfTheCore, HasItsOwnTypesJudged) {
  copy_to("engine/luxprobe");
  mark(copy / "types.glsl");
  EXPECT_THAT(error_in("", {folder / "engine"}), HasSubstr("their core"));
  EXPECT_THAT(error_in("#include \"engine/luxprobe/lighting.glsl\""), HasSubstr("their core"));
}

TEST(Compile, TakesNoFileForTheCoreBecauseOfItsName) {
  const ScratchDir folder;
  const Path mine = folder.write("luxprobe/lighting.glsl", std::string("#include <luxprobe/lighting.glsl>\n") + black);
  EXPECT_EQ(error_of([&] { compile_shader({mine}); }), "");
}

TEST(Compile, RefusesAMacroThatCouldChangeNothing) {
  const ScratchDir folder;
  const Path spirv = folder.write("mine.spv", compile_shader({folder.write("mine.glsl", black)}));
  EXPECT_THAT(error_of([&] { compile_shader({.file = spirv, .defines = {"FAST"}}); }), HasSubstr("-D cannot change"));
}

TEST(Compile, ReadsShadersAsPeopleSaveThem) {
  const ScratchDir folder;
  const auto compiled = [&](const std::string& text) { return compile_shader({folder.write("mine.glsl", text)}); };
  EXPECT_TRUE(compiled(std::string("\xEF\xBB\xBF#version 330 core\r\n\r\n") + black + "\r\n") == compiled(black));
  EXPECT_THAT(error_of([&] { compiled("\xFF\xFEL"); }), HasSubstr("UTF-16"));
  EXPECT_THAT(error_of([&] { compile_shader({"/dev/null"}); }), HasSubstr("save the shader in a file"));
}

}  // namespace
}  // namespace lux
