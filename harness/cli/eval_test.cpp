// luxprobe eval, with the core and with users' shaders.
#include <gmock/gmock.h>

#include "luxprobe/base/process.h"
#include "luxprobe/image/write.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

std::string sky_case(const std::string& id) {
  return R"({"id": ")" + id + R"(", "light": {"type": "ambient", "intensity": 2}, )" +
         R"("surface": {"position": [0, 0, 0], "normal": [0, 0, 1], "view": [0, 0, 1]}})";
}

std::string sky_result(const std::string& id) {
  return R"({"id": ")" + id + R"(", "diffuse": [2, 2, 2], "specular": [0, 0, 0]})" + "\n";
}

ProcessResult eval(const std::string& input, Words words = {}, const Environment& environment = {}) {
  words.insert(words.begin(), "eval");
  return run_process(built_program("luxprobe"), words, {.environment = environment, .input = input});
}

void expect_refusal(const ProcessResult& result, const std::string& words) {
  EXPECT_EQ(result.exit_code, 2) << words;
  EXPECT_THAT(result.err, HasSubstr(words));
}

TEST(Eval, AnswersInOrderHoweverTheFileWasSaved) {
  const std::string saved = "\xEF\xBB\xBF" + sky_case("a") + "\r\n\r\n  \n" + sky_case("b \\\"é\\\"");
  const ProcessResult result = eval(saved, {"--validate"}, {{"LC_ALL", "de_DE.UTF-8"}});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_EQ(result.out, sky_result("a") + sky_result("b \\\"é\\\""));
}

TEST(Eval, NamesLinesThatEndInALoneCarriageReturn) {
  expect_refusal(eval(sky_case("a") + "\r" + sky_case("b") + "\r", {"--reference"}), "lone CR");
}

TEST(Eval, TheReferenceVouchesForASurfaceThatReflectsNothingHeadOn) {
  const ProcessResult result = eval(R"({"light": {"type": "sphere", "intensity": 1000, "position": [0, 0, 0.33], )"
                                    R"("radius": 0.012}, "surface": {"roughness": 0.29, "f0": 0}})",
                                    {"--reference"});
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST(Eval, TheReferenceNeedsNoDeviceButTheCoreDoes) {
  const Environment none = {{"VK_DRIVER_FILES", "/nowhere.json"}};
  EXPECT_EQ(eval(sky_case("a"), {"--reference"}, none).out, sky_result("a"));
  expect_refusal(eval(sky_case("a"), {}, none), "mesa-vulkan-drivers");
  expect_refusal(eval(sky_case("a"), {"--driver", "/nowhere.json"}), "/nowhere.json");
}

TEST(Eval, CompareGivesBothAndTheError) {
  EXPECT_THAT(
      eval(sky_case("a"), {"--compare"}).out,
      HasSubstr(R"("reference": {"diffuse": [2, 2, 2], "specular": [0, 0, 0]}, "relative_error": {"diffuse": [0,)"));
}

TEST(Eval, ABadLineIsNamedAfterTheGoodOnesAreAnswered) {
  std::string misspelt = sky_case("b");
  misspelt.replace(misspelt.find("intensity"), 9, "intensty");
  const ProcessResult result = eval(sky_case("a") + "\n\n" + misspelt + "\n" + sky_case("c"), {"--reference"});
  EXPECT_EQ(result.out, sky_result("a"));
  expect_refusal(result, "line 3");
  expect_refusal(result, "intensty");
  expect_refusal(eval("\n", {"--reference"}), "no case");
  expect_refusal(eval("\xFF\xFE{", {"--reference"}), "UTF-16");
  const ProcessResult too_long = eval(sky_case("a") + "\n" + std::string(2'000'000, ' '), {"--reference"});
  EXPECT_EQ(too_long.out, sky_result("a"));
  expect_refusal(too_long, "line 2: longer than the limit");
  expect_refusal(eval("", {"--reference", "/nowhere.jsonl"}), "/nowhere.jsonl");
}

TEST(Eval, LongLinesEndABatchEarlyAndLoseNoCase) {
  std::string cases;
  std::string results;
  for (int i = 0; i < 150; ++i) {
    cases += sky_case(std::to_string(i)) + std::string(60'000, ' ') + "\n";
    results += sky_result(std::to_string(i));
  }
  EXPECT_EQ(eval(cases, {"--reference"}).out, results);
}

class UserShaders : public testing::Test {
 protected:
  // A shader whose diffuse light is `value`.
  ProcessResult shade(const std::string& declarations, const std::string& value, Words words = {}) {
    const Path file =
        folder.write("mine.glsl", declarations + "\nLuxLighting lux_shade(LuxLight light, LuxSurface surface) {\n" +
                                      "  return LuxLighting(" + value + ", vec3(0));\n}");
    words.insert(words.end(), {"--shader", file});
    return eval(sky_case("a"), words);
  }

  ScratchDir folder;
};

TEST_F(UserShaders, TakeIncludesMacrosTexturesAndUniformsWhereverTheyAreBound) {
  folder.write("engine/gain.glsl", "\xEF\xBB\xBF#version 330 core\r\nuniform mat2 gain;\r\nuniform int steps[2];\r\n");
  write_exr(folder / "table.exr", {2, 1, {1, 1, 1, 3, 3, 3}});
  const ProcessResult result =
      shade("#include <gain.glsl>\nlayout(set = 2, binding = 7) uniform sampler2D table;\nuniform float unread;",
            "vec3(gain[1][0] * FACTOR, steps[1], texture(table, vec2(0.6, 0.5)).r)",
            {"-I", folder / "engine", "-D", "FACTOR=10", "--uniform", "gain=1,2,3,4", "--uniform", "steps=5,-6",
             "--texture", "table=" + (folder / "table.exr").string() + ",nearest", "--validate"});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("[30, -6, 3]"));
}

TEST_F(UserShaders, WhatIsWrongWithOneIsNamed) {
  expect_refusal(shade("", "undeclared"), "mine.glsl:3");
  expect_refusal(shade("uniform sampler2D table;", "texture(table, vec2(0)).rgb"), "--texture table=");
  expect_refusal(shade("uniform float gain;", "vec3(gain)"), "--uniform gain=");
  expect_refusal(shade("uniform float gain;", "vec3(gain)", {"--uniform", "gain=0,5"}), "decimals");
  expect_refusal(shade("", "vec3(1)", {"--uniform", "gian=1"}), "gian");
  expect_refusal(shade("#include \"mine.glsl\"", "vec3(1)"), "include guard");
  expect_refusal(eval(sky_case("a"), {"--shader", folder.write("empty.glsl", "")}), "must define");
  expect_refusal(eval(sky_case("a"), {"--shader", folder.write("cut.spv", "\x03\x02\x23\x07....")}),
                 "not valid SPIR-V");
}

TEST_F(UserShaders, ANanIsPrintedAsNullAndFails) {
  const ProcessResult result = shade("", "vec3(uintBitsToFloat(0x7FC00000u + uint(light.width)))");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, HasSubstr("[null, null, null]"));
}

TEST_F(UserShaders, MediumpWhereItDoesNoHarmPassesAtHalfPrecision) {
  const Path file = folder.write("mobile.glsl", R"(#include <luxprobe/lighting.glsl>
    precision mediump float;
    LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
      vec3 normal = surface.normal;
      surface.normal = normal;
      return lux_evaluate(light, surface);
    })");
  const ProcessResult result =
      run_process(built_program("luxprobe"), {"run", folder / "out", "distant_lights", "--shader", file, "--validate"});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_THAT(read_text(folder / "out/results.json"), HasSubstr("change at half precision"));
  const std::string third = "mediump float third(float x) { mediump float y = x / 3; return y; }";
  EXPECT_THAT(shade(third, "vec3(third(1 + light.width))", {"--half-precision"}).out, HasSubstr("[0.33325195,"));
}

TEST_F(UserShaders, TheCoreIsConsistentWithItself) {
  const Path core = folder.write("core.glsl", "#include <luxprobe/lighting.glsl>\n#define lux_shade lux_evaluate\n");
  const ProcessResult result =
      run_process(built_program("luxprobe"),
                  {"run", folder / "out", "whole_domain", "degenerate_geometry", "distant_lights", "--shader", core,
                   "--budgets", folder.write("b.toml", "conventions.self_consistent = true")});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST_F(UserShaders, ARedRunReplaysFromItsFolderAlone) {
  make_directories(folder / "in");
  write_exr(folder / "in/table.exr", {1, 1, {2, 2, 2}});
  const Path shader = folder.write("in/mine.glsl", R"(uniform sampler2D table;
    LuxLighting lux_shade(LuxLight l, LuxSurface s) { return LuxLighting(texture(table, vec2(0)).rgb, vec3(0)); })");
  const ProcessResult first =
      run_process(built_program("luxprobe"),
                  {"run", folder / "out", "wall_evenness", "--shader", shader, "--texture",
                   "table=" + (folder / "in/table.exr").string(), "--budgets", folder.write("in/b.toml", "")});
  ASSERT_EQ(first.exit_code, 1) << first.err;
  std::filesystem::remove_all(folder / "in");

  const std::size_t start = first.out.find("reproduce: ") + 11;
  std::string command = first.out.substr(start, first.out.find('\n', start) - start);
  command.replace(command.find("out/again"), 9, folder / "again");
  const ProcessResult again = run_process("sh", {"-c", command + " --verbose"});
  EXPECT_EQ(again.exit_code, 1) << again.err;
  EXPECT_THAT(again.out, HasSubstr("measured [2, 2, 2]"));
}

TEST_F(UserShaders, TheOtherCommandOfARedRunTriesAFix) {
  const Path shader = folder.write("my shader.glsl", read_text(source_path("probes/faults/emitter_as_point.glsl")));
  const ProcessResult red =
      run_process(built_program("luxprobe"), {"run", folder / "out", "wall_evenness", "--shader", shader});
  ASSERT_EQ(red.exit_code, 1) << red.err;
  const ProbeResult result = read_results_json(folder / "out/results.json").probes.at(0);
  EXPECT_EQ(result.shader, shader);
  EXPECT_TRUE(exists(folder / "out/wall_evenness/summary.png"));

  write_file(shader, R"(#include <luxprobe/lighting.glsl>
    LuxLighting lux_shade(LuxLight l, LuxSurface s) { return lux_evaluate(l, s); })");
  const auto exit_code_of = [&](std::string command) {
    return run_process("sh", {"-c", command.replace(command.find("out/again"), 9, folder / "again")}).exit_code;
  };
  EXPECT_EQ(exit_code_of(result.rerun_command), 0);
  EXPECT_EQ(exit_code_of(result.command), 1);
}

}  // namespace
}  // namespace lux
