#include <algorithm>
#include <cmath>

#include "luxprobe/suite/fakes_test.h"

namespace lux {
namespace {

constexpr int side = 64;

// A lit disk before a dim wall, `gain` times as bright as at first.
RgbImage scene(double gain = 1, double radius = 20) {
  RgbImage image{side, side};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double value = (std::hypot(x - 31.3, y - 30.6) < radius ? 70 : 7) * (1 + 0.004 * x + 0.0003 * y);
      for (const double tint : {1.0, 0.9, 0.7}) image.values.push_back(static_cast<float>(gain * tint * value));
    }
  }
  return image;
}

RgbImage with_pixel_scaled(RgbImage image, std::size_t x, std::size_t y, float gain) {
  image.values[3 * (y * side + x) + 1] *= gain;
  return image;
}

class Goldens : public WithFakeProbes {
 protected:
  ProcessResult gate(const RgbImage& image, bool rasterised = true) const {
    add("fake_a", Status::pass, image, rasterised);
    return run({"--golden", golden, "--verbose"});
  }
  ProcessResult approve() const { return luxprobe({"approve", golden, scratch / "out"}); }
  void start_with(const RgbImage& image) const {
    gate(image);
    ASSERT_THAT(approve(), Exits(0, "fake_a"));
  }

  const Path golden = scratch / "golden";
};

TEST_F(Goldens, AMissingOneFailsAndIsNotWritten) {
  EXPECT_THAT(gate(scene()), Exits(1, "luxprobe approve"));
  EXPECT_THAT(run({"--golden", golden, "--baseline", scratch.write("known.csv", "fake_a,Missing")}),
              Exits(1, "Failed"));
  EXPECT_FALSE(std::filesystem::exists(golden));
  EXPECT_THAT(run({"--golden", scratch / "out"}), Exits(2, "apart"));
}

TEST_F(Goldens, AreOverwrittenByNoRunOrMerge) {
  start_with(scene());
  gate(scene(2));
  EXPECT_THAT(run({}, "golden"), Exits(2, "holds approved images"));
  EXPECT_THAT(luxprobe({"merge", golden, scratch / "out"}), Exits(2, "holds approved images"));
  EXPECT_THAT(luxprobe({"merge", scratch.path(), "golden=" + (scratch / "out").string(), scratch / "out"}),
              Exits(2, "holds approved images"));
  EXPECT_THAT(gate(scene(2)), Exits(1, "golden wall"));
  scratch.write("golden/wall_evenness/approved.json", "");
  EXPECT_THAT(run_process(built_program("probe_wall_evenness"), {golden}), Exits(2, "holds approved images"));
}

TEST_F(Goldens, ApprovalOverwritesNoFileOfTheUsers) {
  gate(scene());
  const Path mine = scratch.write("golden/fake_a/wall.exr", "mine");
  EXPECT_THAT(luxprobe({"approve", golden, scratch / "out"}), Exits(2, "would be overwritten"));
  EXPECT_EQ(read_text(mine), "mine");
}

TEST_F(Goldens, ApprovalCompletesARecordThatWasCutShort) {
  start_with(scene());
  write_results_json(golden / "fake_a/approved.json", {device, {{.name = "fake_a"}}});
  EXPECT_THAT(approve(), Exits(0, "approved 1 frames"));
  EXPECT_THAT(gate({}), Exits(1, "no longer renders"));
}

TEST_F(Goldens, AllowAnotherDriversRoundingAndSilhouette) {
  start_with(scene());
  EXPECT_THAT(gate(scene(1.0005)), Exits(0, "Passed"));
  // Beside an edge, a drift of a few hundredths of a pixel is several percent.
  EXPECT_THAT(gate(with_pixel_scaled(scene(), 51, 31, 0.97F)), Exits(0, "Passed"));
  ASSERT_NE(scene(1, 20.02).values, scene().values);
  EXPECT_THAT(gate(scene(1, 20.02)), Exits(0, "Passed"));
  EXPECT_THAT(gate(scene(1, 20.02), false), Exits(1, "golden wall"));
}

TEST_F(Goldens, AllowOneCrossingOfAFaintEdgeButNotAFaintChange) {
  const auto halves = [](int boundary) {
    RgbImage image{side, side, std::vector<float>(std::size_t{3} * side * side, 50)};
    std::fill(image.values.begin() + std::ptrdiff_t{3} * boundary, image.values.end(), 52.0F);
    return image;
  };
  start_with(halves(32 * side));
  EXPECT_THAT(gate(halves(32 * side + 1)), Exits(0, "Passed"));
  EXPECT_THAT(gate(halves(32 * side + 8)), Exits(1, "golden wall"));
}

TEST_F(Goldens, CatchASmallChangeOfBrightnessSizeOrOnePixel) {
  start_with(scene());
  EXPECT_THAT(gate(scene(1.005)), Exits(1, "golden wall"));
  EXPECT_THAT(gate(scene(0.995)), Exits(1, "golden wall"));
  EXPECT_THAT(gate(scene(1, 20.25)), Exits(1, "golden wall"));
  EXPECT_THAT(gate(with_pixel_scaled(scene(), 30, 31, 1.01F), false), Exits(1, "worst pixel: (30, 31)"));
  EXPECT_THAT(gate(with_pixel_scaled(scene(), 30, 31, 1.03F)), Exits(1, "worst pixel: (30, 31)"));
  EXPECT_TRUE(std::filesystem::exists(scratch / "out" / results().probes[0].frames[0].approved.values));
  EXPECT_THAT(gate(with_pixel_scaled(scene(), 51, 31, std::nanf(""))), Exits(1, "golden wall"));
  EXPECT_THAT(approve(), Exits(2, "not finite"));
  EXPECT_THAT(gate({2, 1, std::vector<float>(6, 7.0F)}), Exits(1, "2x1"));
}

TEST_F(Goldens, TakeNoFireflyForACrossedEdge) {
  start_with(scene());
  EXPECT_THAT(gate(with_pixel_scaled(scene(), 51, 31, 0.1F)), Exits(0, "Passed"));
  for (const float gain : {100.0F, -1.0F}) {
    EXPECT_THAT(gate(with_pixel_scaled(scene(), 51, 31, gain)), Exits(1, "worst pixel: (51, 31)"));
  }
}

TEST_F(Goldens, SeeAChangeFarBelowOrAboveWhite) {
  for (const double gain : {1e-8, 1e8}) {
    start_with(scene(gain));
    EXPECT_THAT(gate(scene(gain)), Exits(0, "Passed"));
    EXPECT_THAT(gate(scene(gain * 1.02)), Exits(1, "golden wall"));
  }
}

TEST_F(Goldens, AFailureSaysWhatElseHasChanged) {
  start_with(scene());
  EXPECT_THAT(gate(scene(2)), Exits(1, "the same device, driver, CPU and version"));
  device.driver = "Fake 2.0";
  EXPECT_THAT(gate(scene(2)), Exits(1, "driver Fake 1.0 (now Fake 2.0)"));
}

TEST_F(Goldens, ADamagedOrOrphanedOneFails) {
  start_with(scene());
  EXPECT_THAT(gate({}), Exits(1, "no longer renders"));
  EXPECT_THAT(approve(), Exits(0, "1 removed"));
  EXPECT_THAT(gate({}), Exits(0, "Passed"));

  start_with(scene());
  scratch.write("golden/fake_a/wall.exr", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_THAT(gate(scene()), Exits(1, "LFS"));
  start_with(scene());
  std::filesystem::copy(golden / "fake_a", golden / "renamed");
  EXPECT_THAT(gate(scene()), Exits(1, "there is no such probe"));
}

TEST_F(Goldens, AFrameThatIsNowSkippedFails) {
  start_with(scene());
  prepare({.name = "fake_a",
           .status = Status::pass,
           .checks = {{.name = "kept", .status = Status::pass}, {.name = "dropped", .status = Status::skip}}});
  EXPECT_THAT(run({"--golden", golden}), Exits(1, "no longer renders"));

  add("fake_a", Status::skip);
  add("fake_b");
  EXPECT_THAT(run({"--golden", golden}), Exits(1, "no longer renders"));
  EXPECT_THAT(approve(), Exits(0, "1 removed"));
  EXPECT_THAT(run({"--golden", golden}), Exits(0, "1 Pass, 1 Skip"));
}

TEST_F(Goldens, FailWithoutTheirRecord) {
  start_with(scene());
  std::filesystem::remove(golden / "fake_a/approved.json");
  EXPECT_THAT(gate(scene()), Exits(1, "approved.json"));
  EXPECT_THAT(approve(), Exits(0, "approved 1 frames"));
  EXPECT_THAT(gate(scene()), Exits(0, "Passed"));
}

TEST_F(Goldens, ApprovalTakesNoOwnCheckForAGoldenOne) {
  prepare({.name = "fake_a", .status = Status::fail, .checks = {{.name = "golden ratio"}}}, scene());
  add_script("fake_a", "deliver; exit 1");
  run({}, "part");
  luxprobe({"merge", scratch / "out", scratch / "part"});
  EXPECT_THAT(approve(), Exits(2, "fails its own checks"));
}

TEST_F(Goldens, ApprovalLeavesMatchingImagesAloneAndRefusesWrongOnes) {
  start_with(scene());
  const std::string first = read_text(golden / "fake_a/wall.exr");
  gate(scene(1.0005));
  EXPECT_THAT(approve(), Exits(0, "unchanged"));
  add("fake_a", Status::fail, scene(2));
  run();
  EXPECT_THAT(approve(), Exits(2, "fake_a"));
  EXPECT_TRUE(read_text(golden / "fake_a/wall.exr") == first);
}

}  // namespace
}  // namespace lux
