#include "luxprobe/compiler/compile.h"

#include <gmock/gmock.h>

#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

constexpr const char* black =
    "LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0), vec3(0)); }";

TEST(Compile, TakesAUsersCopyOfTheCoreButNeverItsStructs) {
  const ScratchDir folder;
  folder.write("engine/luxprobe/types.glsl", "#error their structs");
  folder.write("engine/luxprobe/punctual.glsl", "#error their core");
  folder.write("engine/luxprobe/lighting.glsl",
               "#include \"luxprobe/types.glsl\"\n#include \"luxprobe/punctual.glsl\"");
  const auto error_in = [&](const std::string& text, const std::vector<Path>& include_folders) {
    return error_of([&] { compile_shader({folder.write("mine.glsl", text + "\n" + black), include_folders}); });
  };
  EXPECT_THAT(error_in("#include <luxprobe/lighting.glsl>", {folder / "engine"}), HasSubstr("their core"));
  EXPECT_THAT(error_in("#include \"engine/luxprobe/lighting.glsl\"", {}), HasSubstr("their core"));
  EXPECT_EQ(error_in("#include <luxprobe/types.glsl>", {folder / "engine"}), "");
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
