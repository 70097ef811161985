// `approve --accept-failures`, and how closely a golden holds each value.
#include <cmath>

#include "luxprobe/suite/fakes_test.h"

namespace lux {
namespace {

using testing::HasSubstr;

constexpr float not_a_number = NAN;

class Accepted : public WithFakeProbes {
 protected:
  using Cases = std::vector<float>;

  static RgbImage row_of(const Cases& cases) {
    RgbImage image{static_cast<int>(cases.size()), 1};
    for (const float value : cases) image.values.insert(image.values.end(), 3, value);
    return image;
  }

  static CheckResult check(const std::string& name, double measured, std::vector<std::string> frames = {"row"}) {
    CheckResult result{name, measured > 0.01 ? Status::fail : Status::pass, measured, 0, 0.01};
    result.frames = std::move(frames);
    return result;
  }

  // A run of one probe, whose one frame has the values `cases`.
  ProcessResult gate(const Cases& cases, const std::vector<CheckResult>& checks, Words flags = {}) const {
    const bool passes = std::ranges::all_of(checks, is_passing, &CheckResult::status);
    FrameResult frame{"row", static_cast<int>(cases.size()), 1,
                      1,     {.values = "fake_a/row.exr"},   {.values = "fake_a/truth.exr"}};
    frame.scale.values = "fake_a/scale.exr";
    frame.on_knife_edges = on_knife_edges;
    frame.rasterised = rasterised;
    prepare({.name = "fake_a", .status = passes ? Status::pass : Status::fail, .checks = checks, .frames = {frame}});
    write_exr(scratch / "prepared/fake_a/row.exr", row_of(cases));
    write_exr(scratch / "prepared/fake_a/truth.exr", row_of(truth));
    write_exr(scratch / "prepared/fake_a/scale.exr", row_of(scales));
    add_script("fake_a", passes ? "deliver" : "deliver; exit 1");
    flags.insert(flags.end(), {"--golden", golden});
    return run(flags);
  }

  ProcessResult approve(Words flags = {"--accept-failures"}) const {
    flags.insert(flags.begin(), {"approve", golden, scratch / "out"});
    return luxprobe(flags);
  }

  void start_with(const Cases& cases, const std::vector<CheckResult>& checks) const {
    gate(cases, checks);
    ASSERT_THAT(approve(), Exits(0, "fake_a: approved"));
    ASSERT_THAT(gate(cases, checks), Exits(0, "Passed"));
  }

  const Path golden = scratch / "golden";
  // A blinding highlight, two dim cases, and one where the light has faded to nothing.
  Cases truth = {1e9F, 1, 1e-3F, 0};
  Cases scales = {1e9F, 1, 1e-3F, 1e-2F};
  bool on_knife_edges = false;
  bool rasterised = false;
  const std::vector<CheckResult> wrong = {check("wrong", 0.5), check("right", 0)};
  const std::vector<CheckResult> right = {check("wrong", 0), check("right", 0)};
};

TEST_F(Accepted, AFailureIsGreenOnlyOnceAcceptedAndOnlyAsItWas) {
  EXPECT_THAT(gate(truth, wrong), Exits(1, "--accept-failures"));
  EXPECT_THAT(approve({}), Exits(2, "--accept-failures"));
  start_with(truth, wrong);
  EXPECT_EQ(statuses(), "fake_a ExpectedFail");
  EXPECT_THAT(approve({}), Exits(0, "unchanged"));

  EXPECT_THAT(gate(truth, {check("wrong", 0.5), check("right", 0.5)}), Exits(1, "not accepted"));
  EXPECT_THAT(approve({}), Exits(2, "--accept-failures"));
  EXPECT_THAT(gate(truth, {check("right", 0)}), Exits(1, "no longer runs"));
  EXPECT_THAT(gate(truth, right), Exits(1, "approve again"));
  EXPECT_EQ(statuses(), "fake_a UnexpectedImprovement(Pass)");
  EXPECT_THAT(approve({}), Exits(0, "approved"));
  EXPECT_THAT(gate(truth, right), Exits(0, "Passed"));
  EXPECT_THAT(gate(truth, wrong), Exits(1, "Failed"));
}

TEST_F(Accepted, EachCaseIsHeldToItsOwnScale) {
  for (const float units : {1.0F, 1e-4F}) {
    const Cases first = {1e9F * units, 0.02F * units, 1e-3F * units, 0};  // The second has lost 98% already.
    start_with(first, units == 1 ? right : wrong);
    for (std::size_t i = 0; i < 3; ++i) {
      for (const float gain : {0.992F, 1.008F, 1.0029F}) {
        Cases cases = first;
        cases[i] *= gain;
        EXPECT_EQ(gate(cases, units == 1 ? right : wrong).exit_code, gain == 1.0029F ? 0 : 1) << i << " times " << gain;
      }
    }
    Cases cases = first;
    cases[3] = 1e-5F * units;
    EXPECT_THAT(gate(cases, units == 1 ? right : wrong), Exits(0, "Passed"));
    cases[3] = 1e-4F * units;
    EXPECT_THAT(gate(cases, units == 1 ? right : wrong), Exits(1, "golden row"));
  }
}

TEST_F(Accepted, AChangeIsTowardOrAwayFromTheTruth) {
  start_with({5e8F, 0.5F, 1e-3F, 0}, wrong);
  EXPECT_THAT(gate({6e8F, 0.6F, 1e-3F, 0}, wrong), Exits(1, "approval, toward the truth"));
  EXPECT_THAT(gate({4e8F, 2.0F, 1e-3F, 0}, wrong), Exits(1, "approval, away from the truth"));
  EXPECT_THAT(gate({4e8F, 0.6F, 1e-3F, 0}, wrong), Exits(1, "partly toward"));
}

TEST_F(Accepted, ANanIsListedAtEveryRunAndANewOneFails) {
  const Cases first = {1e9F, not_a_number, 1e-3F, 0};
  start_with(first, wrong);
  EXPECT_THAT(gate(first, wrong), Exits(0, "accepted as NaN or infinite: 1 in row"));
  EXPECT_THAT(gate({1e9F, 1, not_a_number, 0}, wrong), Exits(1, "NaN or infinite where"));
  EXPECT_THAT(gate(truth, wrong), Exits(1, "toward the truth"));
  gate({not_a_number, not_a_number, 1e-3F, 0}, wrong);
  EXPECT_THAT(approve({}), Exits(2, "not finite"));
}

TEST_F(Accepted, OnKnifeEdgesOnlyWhatIsImpossibleIsHeld) {
  on_knife_edges = true;
  start_with({not_a_number, 1, 0, 0}, wrong);
  const Cases moved = {0, not_a_number, 1, 1};
  EXPECT_THAT(gate({not_a_number, 0, 1, 1}, wrong), Exits(0, "1 in row"));
  EXPECT_THAT(gate(moved, wrong), Exits(1, "NaN or infinite where"));
  EXPECT_THAT(gate({not_a_number, -1, 0, 0}, wrong), Exits(1, "negative where"));
  EXPECT_THAT(gate({not_a_number, 1, 0, 0}, {check("wrong", 0.6)}), Exits(1, "away from the truth"));
  EXPECT_THAT(gate(truth, right), Exits(1, "approve again"));

  device.driver = "Another";
  EXPECT_THAT(gate(moved, {check("wrong", 0.6)}), Exits(0, "Passed"));
  EXPECT_THAT(gate(truth, right), Exits(0, "Passed"));
  EXPECT_THAT(gate({not_a_number, not_a_number, not_a_number, 0}, wrong), Exits(1, "NaN or infinite where"));

  start_with(truth, wrong);
  device.driver = "A third";
  EXPECT_THAT(gate(moved, wrong), Exits(1, "NaN or infinite where"));
}

TEST_F(Accepted, APixelOnAnOutlineMayShowAnotherSurfaceAndNothingElse) {
  rasterised = true;
  truth = {1, 1, 1, 1};
  scales = {1, 1, INFINITY, INFINITY};
  start_with(truth, right);
  EXPECT_THAT(gate({1, 1, 0, 1.5F}, right), Exits(0, "Passed"));
  EXPECT_THAT(gate({1.01F, 1, 1, 1}, right), Exits(1, "golden row"));
  for (const float impossible : {not_a_number, -0.1F, 3.0F}) {
    EXPECT_THAT(gate({1, 1, 1, impossible}, right), Exits(1, "golden row")) << impossible;
  }
}

TEST_F(Accepted, AGoldenWithNoValuesIsMissingOnceTheyAreHeld) {
  on_knife_edges = true;
  start_with({not_a_number, 1, 0, 0}, wrong);
  on_knife_edges = false;
  EXPECT_THAT(gate({not_a_number, 0, 0, 0}, wrong), Exits(1, "approved with no values"));
  start_with({not_a_number, 1, 0, 0}, wrong);
}

TEST_F(Accepted, AFailureThatRestsOnNoFrameIsHeldByItsNumber) {
  start_with(truth, {check("alone", 5, {})});
  EXPECT_THAT(gate(truth, {check("alone", 5.01, {})}), Exits(0, "Passed"));
  EXPECT_THAT(gate(truth, {check("alone", 5.1, {})}), Exits(1, "away from the truth"));
  EXPECT_THAT(approve(), Exits(0, "approved"));
  EXPECT_THAT(gate(truth, {check("alone", 5, {})}), Exits(1, "toward the truth"));
}

TEST_F(Accepted, WhatDidNotFinishCannotBe) {
  gate(truth, {check("wrong", 0.5), {.name = "absent", .status = Status::missing}});
  EXPECT_THAT(approve(), Exits(2, "a check is missing"));
  add_script("fake_a", "deliver; kill -KILL $$");
  run();
  EXPECT_THAT(approve(), Exits(2, "Crash"));
  EXPECT_FALSE(exists(golden));
}

TEST_F(Accepted, ABaselineExcusesNoGolden) {
  const Words baseline = {"--baseline", scratch.write("known.csv", "fake_a,Fail")};
  EXPECT_THAT(gate(truth, wrong, baseline), Exits(1, "luxprobe approve"));
  EXPECT_THAT(approve({}), Exits(0, "approved 1 frames"));
  EXPECT_THAT(gate(truth, wrong, baseline), Exits(0, "Passed"));
  EXPECT_THAT(gate({1e7F, 1, 1e-3F, 0}, wrong, baseline), Exits(1, "golden row"));
  EXPECT_THAT(gate(truth, wrong), Exits(1, "Failed"));
}

TEST_F(Accepted, ARunThatFailsOnlyItsGoldensIsStillABaseline) {
  start_with(truth, right);
  EXPECT_THAT(gate({1e7F, 1, 1e-3F, 0}, right), Exits(1, "golden row"));
  EXPECT_THAT(run({"--baseline", scratch / "out/results.csv"}), Exits(0, "Passed"));
}

}  // namespace
}  // namespace lux
