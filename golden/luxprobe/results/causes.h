// A run's failures, pooled by what is probably behind them.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// It points into the run.
struct Cause {
  std::string text;
  std::vector<std::string> subjects;  // "rect highlights"
  std::vector<std::string> probes;    // By their full names.
  std::size_t checks = 0;
  std::optional<double> typical_error;  // The largest of its subjects'.

  const ProbeResult* probe = nullptr;  // Of the check that is furthest past its limit,
  const CheckResult* worst = nullptr;  // which is null where no check says why the probe failed.
};

// The one with the most checks first; failures that no pattern fits come last.
std::vector<Cause> causes_of(const RunResult& run);

// A screenful at most, for the terminal. Empty if nothing failed.
std::string describe_causes(const RunResult& run);

// "402 checks judged, 37 failed, 12 skipped".
std::string describe_check_totals(const RunResult& run);

}  // namespace lux
