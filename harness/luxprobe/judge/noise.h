// Judging a renderer that has noise. No one pixel can be held to anything, so sums of pixels are.
#pragma once

#include <span>
#include <string_view>

#include "luxprobe/judge/observation.h"
#include "luxprobe/judge/tolerance.h"

namespace lux {

// Each test is allowed so many standard errors. A sum of independent, symmetric errors passes that many times their
// root sum of squares with a chance under 2 exp(-z^2 / 2) = 9e-9, whatever their tails (Efron 1969, "Student's t-test
// under symmetry conditions"). A frame has 57 tests, so a run of 2,000 frames has a false alarm under once in 1,000.
inline constexpr double standard_errors_allowed = 6.2;

// A frame in which so large a bias could go unseen is not judged.
inline constexpr double bias_to_catch = 0.01;

namespace tolerance {

inline constexpr Tolerance bias{.relative = 1e-3,
                                .basis = "as for an exact result, beyond the noise of all but one run in 1,000"};

}  // namespace tolerance

// One channel of one pixel. Each number but the first has been weighted, and all alike.
struct NoisyValue {
  std::size_t pixel = 0;
  double expected = 0;
  double error = 0;
  double variance = 0;  // Of the error, from the spread of its samples.
  double slack = 0;     // How much of the error may be rounding.
  Vec2 drift{0, 0};     // What the largest allowed shift of the whole image does to it, in x and in y.
};

// Each is a share of the light.
struct Bias {
  std::string_view kind = "bias of the frame";  // The test that came out worst.
  double share = 0;
  double beyond_noise = 0;  // What is left of that after rounding and chance.
  std::size_t pixel = 0;    // Where it is plainest.
  double least_caught = 0;  // The least factor on the whole frame that would fail 999 times in 1,000.
};

// Tests the whole, each of 4 x 4 blocks, and whether the samples agree on errors that cancel in those sums. Each value
// is a mean of so many `samples`, and its noise is taken to be independent of the others'.
Bias bias_of(std::span<const NoisyValue> channel, int samples, int width, int height);

// The more serious of two channels' findings, with the lesser power.
Bias worse_of(const Bias& a, const Bias& b);

// Of an observation that has noise and an allowance.
Bias bias_of(const Question& question, const Truth& truth, const Observation& observation);

}  // namespace lux
