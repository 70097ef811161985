// What a source gave for a question. Nothing changes it afterwards: an allowance stands beside the values.
#pragma once

#include "luxprobe/judge/truth.h"
#include "luxprobe/results/results.h"

namespace lux {

// Why there is no answer, and what that makes of the checks on it: Skip or Missing.
struct Absence {
  Status status = Status::missing;
  std::string reason;
  bool actionable = true;  // By a user. Results list no other skips.
};

// What a file and another rasteriser cannot keep. Each vector has an entry for every pixel.
struct Allowance {
  Values least;  // A stored value stands for any true one in this range, by its rounding and clipping.
  Values most;
  std::vector<bool> counts;   // False on silhouettes and the like, where any light at all may be right.
  double drift_pixels = 0;    // How far from a pixel's centre its sample may lie.
  double stored_per_nit = 1;  // The exposure of the file.
  Values slack;  // Of point cases, which have no slope to drift along: how much rounding their places may change them.
};

// Each value is the mean of independent samples that do not agree.
struct Noise {
  Values variance;  // Of each mean.
  int samples = 0;
};

struct Observation {
  Values value;                  // As it was given, in nits; black where nothing was.
  std::optional<Pixels> sample;  // Only these pixels were given.
  std::optional<Allowance> allowance;
  std::optional<Absence> absence;
  std::optional<Noise> noise;
  std::optional<Values> at_half_precision;  // Of a shader that has mediump arithmetic, whose `value` is at full.
};

Observation no_observation(const Question& question, Absence absence);

// Of all that a pixel's value may stand for, that which is nearest to `target`. A NaN stays a NaN; so does a negative
// value that no rounding explains, and an infinity where the target is not too bright to store.
Rgb nearest_allowed(const Question& question, const Truth& truth, const Observation& observation, std::size_t pixel,
                    const Rgb& target);

// That for every pixel, with the truth as the target: the most that can be said for the source.
Values best_allowed(const Question& question, const Truth& truth, const Observation& observation);

// False if its ranges are so wide that a wrong value would show in under a quarter of the lit pixels.
bool can_show_a_fault(const Question& question, const Truth& truth, const Observation& observation);

}  // namespace lux
