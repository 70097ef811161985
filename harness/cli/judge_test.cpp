// luxprobe export and judge. The engine is played by the core's own frames, spoiled in the ways that engines do.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/base/process.h"
#include "luxprobe/image/primaries.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

ProcessResult luxprobe(const Words& words, const Environment& environment = {}) {
  return run_process(built_program("luxprobe"), words, {.environment = environment});
}

class Judge : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(luxprobe({"export", scenes, "wall_evenness", "quadrature_match"}).exit_code, 0);
    ASSERT_EQ(luxprobe({"run", folder / "core", "wall_evenness"}).exit_code, 0);
  }

  static constexpr std::array frames = {"physical_point_wall", "physical_strip_wall"};

  RgbImage truth(const std::string& frame) const {
    return to_linear_rgb(read_image(folder / "core/wall_evenness" / (frame + ".exr")));
  }

  Path image(const std::string& frame, const char* ending) const {
    return scenes / "frames/wall_evenness" / (frame + ending);
  }

  // Writes each frame as EXR, with each value taken from `spoil(true value at, x, y)`.
  using Lookup = std::function<float(int, int)>;
  void render(const std::function<float(const Lookup&, int, int)>& spoil) const {
    for (const std::string frame : frames) {
      const RgbImage right = truth(frame);
      const Lookup at = [&](int x, int y) {
        return right.values[3 * (96 * static_cast<std::size_t>(y) + static_cast<std::size_t>(std::min(x, 95)))];
      };
      RgbImage wrong{96, 64};
      for (int i = 0; i < 96 * 64; ++i) wrong.values.insert(wrong.values.end(), 3, spoil(at, i % 96, i / 96));
      write_exr(image(frame, ".exr"), wrong);
    }
  }

  void render_png(double gain) const {
    for (const std::string frame : frames) {
      const std::string json = read_text(scenes / "scenes/wall_evenness" / (frame + ".json"));
      write_png(image(frame, ".png"), truth(frame),
                gain * std::stod(json.substr(json.find("\"png_exposure\": ") + 16)));
    }
  }

  ProcessResult judge(const std::string& budgets = "", const std::string& probe = "wall_evenness") const {
    return luxprobe({"judge", scenes, folder / "out", probe, "--budgets", folder.write("b.toml", inputs + budgets)},
                    {{"VK_DRIVER_FILES", "/nowhere.json"}});
  }

  void expect_failure(const std::string& words, const std::string& budgets = "") const {
    const ProcessResult result = judge(budgets);
    EXPECT_EQ(result.exit_code, 1) << words << result.err;
    EXPECT_THAT(result.out, HasSubstr(words));
  }

  ScratchDir folder;
  Path scenes = folder / "scenes";
  std::string inputs;  // A line of the budgets.
};

TEST_F(Judge, HoldsAnEngineToItsAcceptedFailures) {
  const auto gate = [&](float gain) {
    render([&](const Lookup& at, int x, int y) { return gain * at(x, y); });
    return luxprobe({"judge", scenes, folder / "out", "wall_evenness", "--budgets", folder.write("b.toml", inputs),
                     "--golden", folder / "golden"});
  };
  EXPECT_EQ(gate(0.5F).exit_code, 1);
  ASSERT_EQ(luxprobe({"approve", folder / "golden", folder / "out", "--accept-failures"}).exit_code, 0);
  EXPECT_EQ(gate(0.5F).exit_code, 0);
  const ProcessResult changed = gate(0.49F);
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_THAT(changed.out, HasSubstr("away from the truth"));
}

TEST_F(Judge, FloatFramesPassAndEachWayOfSpoilingThemIsNamed) {
  EXPECT_EQ(judge().exit_code, 2);
  render([](const Lookup& at, int x, int y) { return at(x, y); });
  EXPECT_THAT(luxprobe({"judge", scenes, scenes / "frames"}).err, HasSubstr("would overwrite"));
  EXPECT_THAT(luxprobe({"judge", scenes, scenes / "scenes"}).err, HasSubstr("would overwrite"));
  EXPECT_EQ(judge().exit_code, 0);

  const std::string cases = read_text(scenes / "cases.jsonl");
  const std::size_t id = cases.find("wall_evenness:");
  write_file(scenes / "results.jsonl",
             R"({"id": ")" + cases.substr(id, cases.find('"', id) - id) + R"(", "diffuse": [null, 1, 1]})");
  expect_failure("results.jsonl has a NaN");
  EXPECT_THAT(judge().out, testing::ContainsRegex("try a fix: [^ ]* judge "));
  std::filesystem::remove(scenes / "results.jsonl");

  render([](const Lookup& at, int x, int y) { return at(x, y) * 1.003F; });
  expect_failure("against the reference");
  render([](const Lookup& at, int x, int y) { return at(x, y) * 3.14159265F; });
  expect_failure("3.1416 times");

  render([](const Lookup& at, int x, int y) { return at(x, 63 - y) * 3; });
  expect_failure("upside down");
  EXPECT_EQ(judge("conventions = {rows = 'bottom-up', scale = 3}").exit_code, 0);
  render([](const Lookup& at, int x, int y) { return at(95 - x, y); });
  expect_failure("left to right");
  render([](const Lookup& at, int x, int y) { return (at(x, y) + at(x + 1, y)) / 2; });
  expect_failure("half-pixel");
  render([](const Lookup& at, int x, int y) { return at(x, y) / (1 + at(x, y)); });
  expect_failure("tone curve, much like Reinhard");
  render([](const Lookup& at, int x, int y) { return std::min(at(x, y), 1.0F); });
  expect_failure("clipped at 1");
  EXPECT_EQ(judge("conventions.clip = 1").exit_code, 0);
  render([](const Lookup& at, int x, int y) { return x == 50 && y == 9 ? NAN : at(x, y); });
  expect_failure("NaN");

  write_exr(image(frames[1], ".exr"), {1, 1, {0, 0, 0}});
  expect_failure("wrong size: 1x1");
  std::filesystem::remove(image(frames[1], ".exr"));
  expect_failure("Missing");
}

TEST_F(Judge, WhatWasMeasuredIsReportedAsItWasGiven) {
  render([](const Lookup& at, int x, int y) { return at(x, y) * 1.0005F; });
  ASSERT_EQ(judge().exit_code, 0);
  const RunResult run = read_results_json(folder / "out/results.json");
  const auto match =
      std::ranges::find(run.probes[0].checks, "physical point: against the reference", &CheckResult::name);
  EXPECT_NEAR(match->measured, 5e-4, 2e-5);
}

// The frames of quadrature_match, whose balls have silhouettes and a background, in a colour.
class JudgeOfBalls : public Judge {
 protected:
  void SetUp() override {
    inputs = "supports.inputs = ['frames']\nsupports.lights = ['rect']\n";
    const Path budgets = folder.write("b.toml", inputs);
    ASSERT_EQ(luxprobe({"export", scenes, "quadrature_match", "--budgets", budgets}).exit_code, 0);
    ASSERT_EQ(run_process(built_program("..") / "adapters/stand_in_engine", {scenes, budgets}).exit_code, 0);
    std::filesystem::copy(ball, folder / "right.exr");
  }

  ProcessResult judge_balls() const { return judge("", "quadrature_match"); }

  // Writes the ball under the rect again, with each layer's R, G and B as `matrix` times the true ones.
  void write_ball(const std::vector<std::string>& layers, const ColorMatrix& matrix, Imf::Header header) const {
    const RgbImage right = to_linear_rgb(read_image(folder / "right.exr"));
    std::vector<float> values;
    for (std::size_t i = 0; i < right.values.size(); i += 3) {
      for (const double value : transformed(matrix, {right.values[i], right.values[i + 1], right.values[i + 2]})) {
        values.push_back(static_cast<float>(value));
      }
    }
    Imf::FrameBuffer buffer;
    for (const std::string& layer : layers) {
      for (std::size_t channel = 0; channel < 3; ++channel) {
        header.channels().insert(layer + "RGB"[channel], Imf::Channel(Imf::FLOAT));
        buffer.insert(layer + "RGB" [channel],
                      { Imf::FLOAT, reinterpret_cast<char*>(&values[channel]), 12, std::size_t{12} * 96 });
      }
    }
    Imf::OutputFile file(ball.c_str(), header);
    file.setFrameBuffer(buffer);
    file.writePixels(64);
  }

  Path ball = scenes / "frames/quadrature_match/rect_ball.exr";
};

TEST_F(JudgeOfBalls, AMaskedPixelMayHoldAnyLightButNoNan) {
  const RgbImage right = to_linear_rgb(read_image(ball));
  const RgbImage mask = to_linear_rgb(read_image(scenes / "scenes/quadrature_match/rect_ball.mask.png"));
  std::size_t silhouette = 0;
  while (right.values.at(silhouette) == 0 || mask.values[silhouette] > 0) ++silhouette;
  for (const std::size_t index : {silhouette, std::size_t{0}}) {
    for (const float value : {1000.0F, NAN, INFINITY, -1.0F}) {
      RgbImage spoiled = right;
      spoiled.values[index] = value;
      write_exr(ball, spoiled);
      EXPECT_EQ(judge_balls().exit_code, value == 1000 ? 0 : 1) << value << " at " << index;
    }
  }
}

TEST_F(JudgeOfBalls, AbsentResultsAreMissingUnlessThatIsDeclared) {
  inputs = "supports.lights = ['rect']\n";
  const ProcessResult result = judge_balls();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, HasSubstr(R"(declares inputs = ["frames"])"));
}

TEST_F(JudgeOfBalls, AnExrMeansWhatItsHeaderSays) {
  constexpr ColorMatrix same{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  constexpr ColorMatrix hundredth{{{0.01, 0, 0}, {0, 0.01, 0}, {0, 0, 0.01}}};
  // From ITU-R BT.2087.
  constexpr ColorMatrix to_rec2020{{{0.6274, 0.3293, 0.0433}, {0.0691, 0.9195, 0.0114}, {0.0164, 0.0880, 0.8956}}};
  const auto exit_code = [&](const ColorMatrix& matrix, const Imf::Header& header) {
    write_ball({""}, matrix, header);
    return judge_balls().exit_code;
  };
  Imf::Header bright(96, 64), wide(96, 64);
  Imf::addWhiteLuminance(bright, 100);
  Imf::addChromaticities(wide, {{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}, {0.3127F, 0.329F}});
  EXPECT_EQ(exit_code(same, bright), 1);
  EXPECT_EQ(exit_code(hundredth, bright), 0);
  EXPECT_EQ(exit_code(same, wide), 1);
  EXPECT_EQ(exit_code(to_rec2020, wide), 0);

  write_ball({"Albedo.", "Combined."}, same, {96, 64});
  const ProcessResult layered = judge_balls();
  EXPECT_EQ(layered.exit_code, 1);
  EXPECT_THAT(layered.out, HasSubstr("Combined"));
}

TEST_F(JudgeOfBalls, AnExrShowsWhatLiesInItsDisplayWindow) {
  const RgbImage right = to_linear_rgb(read_image(ball));
  // The true pixels are at (0, 0) to (95, 63) of the file's own coordinates, less `shift`.
  const auto exit_code = [&](const Imath::Box2i& shown, const Imath::Box2i& stored, int shift) {
    std::vector<float> values;
    for (int y = stored.min.y; y <= stored.max.y; ++y) {
      for (int x = stored.min.x; x <= stored.max.x; ++x) {
        const auto first =
            right.values.begin() + std::ptrdiff_t{3} * (96 * std::clamp(y, 0, 63) + std::clamp(x - shift, 0, 95));
        values.insert(values.end(), first, first + 3);
      }
    }
    Imf::Header header(shown, stored);
    Imf::FrameBuffer buffer;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      header.channels().insert(std::string(1, "RGB"[channel]), Imf::Channel(Imf::FLOAT));
      buffer.insert(std::string(1, "RGB"[channel]), Imf::Slice::Make(Imf::FLOAT, &values[channel], stored, 12));
    }
    {
      Imf::OutputFile file(ball.string().c_str(), header);
      file.setFrameBuffer(buffer);
      file.writePixels(stored.max.y - stored.min.y + 1);
    }
    return judge_balls().exit_code;
  };
  const Imath::Box2i whole({0, 0}, {95, 63});
  const Imath::Box2i moved({5, 0}, {100, 63});
  EXPECT_EQ(exit_code(whole, {{-4, -2}, {99, 65}}, 0), 0);  // Overscan.
  EXPECT_EQ(exit_code(whole, {{3, 0}, {90, 63}}, 0), 0);    // Cropped to what is not black.
  EXPECT_EQ(exit_code(moved, moved, 5), 0);
  EXPECT_EQ(exit_code(whole, moved, 5), 1);
}

TEST_F(Judge, NoAllowanceMakesLightOfABlackFrame) {
  render([](const Lookup& at, int x, int y) { return at(x, y); });
  write_exr(image(frames[0], ".exr"), {96, 64, std::vector<float>(std::size_t{3} * 96 * 64)});
  EXPECT_EQ(judge().exit_code, 1);
  const RunResult run = read_results_json(folder / "out/results.json");
  const auto gain = std::ranges::find(run.probes[0].checks, "physical strip: gain over a point", &CheckResult::name);
  EXPECT_EQ(gain->status, Status::fail);
}

TEST_F(Judge, EightBitsAreAllowedForButExcuseNoRealFault) {
  render_png(1);
  EXPECT_EQ(judge().exit_code, 0);
  render_png(1.02);
  expect_failure("against the reference");
  render_png(1e4);
  expect_failure("too clipped or too dark", "conventions.scale = 1e4");
  render_png(1e-5);
  expect_failure("too clipped or too dark", "conventions.scale = 1e-5");
}

TEST_F(Judge, NumbersAloneGiveAVerdictAndOneMissingFailsIt) {
  const std::string results = luxprobe({"eval", "--reference", scenes / "cases.jsonl"}).out;
  write_file(scenes / "results.jsonl", results);
  EXPECT_THAT(judge("", "quadrature_match").out, HasSubstr(R"(declares inputs = ["cases"])"));
  EXPECT_EQ(judge("supports.inputs = ['cases', 'frames']", "quadrature_match").exit_code, 1);
  inputs = "supports.inputs = ['cases']\n";
  EXPECT_EQ(judge("", "quadrature_match").exit_code, 0);
  EXPECT_EQ(judge("conventions.scale = 1.01", "quadrature_match").exit_code, 1);
  EXPECT_EQ(judge().exit_code, 0);  // That probe has only scenes, and is judged on a sample of their pixels.
  EXPECT_EQ(judge("conventions.scale = 1.01").exit_code, 1);
  EXPECT_THAT(luxprobe({"export", scenes}).err, HasSubstr("earlier"));

  const auto saved_as = [&](const std::string& text) {
    write_file(scenes / "results.jsonl", text);
    return judge();
  };
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char letter : results) from_windows += letter == '\n' ? "\r\n\r\n" : std::string(1, letter);
  EXPECT_EQ(saved_as(from_windows).exit_code, 0);
  EXPECT_THAT(saved_as("\xFF\xFE{").err, HasSubstr("UTF-16"));
  EXPECT_THAT(saved_as(R"({"id": "wall_evenness:f:0", "diffuse": [0,5, 0,5, 0,5]})").err, HasSubstr("decimal"));

  write_file(scenes / "results.jsonl", results.substr(results.find('\n') + 1));
  EXPECT_THAT(judge("", "quadrature_match").out, HasSubstr("has no result for quadrature_match:"));
}

TEST(JudgeOfManyFrames, WorksUnderAMemoryCap) {
  const ScratchDir folder;
  ASSERT_EQ(luxprobe({"export", folder.path(), "point_equivalence"}).exit_code, 0);
  folder.write("results.jsonl", luxprobe({"eval", "--reference", folder / "cases.jsonl"}).out);
  // Its 17 frames would take twice that, if each kept a thread's stack.
  const ProcessResult result =
      run_process("sh", {"-c", "ulimit -s 65536; ulimit -d 600000; exec \"$@\"", "sh",
                         built_program("probe_point_equivalence"), folder / "out", "--judge", folder.path(),
                         "--budgets", folder.write("b.toml", "supports.inputs = ['cases']")});
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST_F(Judge, TheExportedGltfHasTheSameLight) {
  EXPECT_THAT(luxprobe({"lights", scenes / "scenes/wall_evenness/physical_strip_wall.gltf"}).out,
              testing::ContainsRegex(R"("rect".*"width": 0\.1[0-9]*, "height": 8,.*"intensity": 100,)"));
}

}  // namespace
}  // namespace lux
