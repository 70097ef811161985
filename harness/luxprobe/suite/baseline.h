// Known failures, in the format of Mesa's deqp-runner: "name,Status" on each line, and # for a comment.
#pragma once

#include <map>
#include <string>

#include "luxprobe/results/results.h"

namespace lux {

struct Baseline {
  Path file;
  std::map<std::string, Status> expected;
};

// A results.csv will do. So will a sweep's, whose names are COLUMN/PROBE, if its columns agree.
Baseline read_baseline(const Path& file);

// For a sweep: every line, and then the lines that hold for one column. Those that name it outrank those that name
// none.
Baseline read_baseline_of_columns(const Path& file);
Baseline baseline_for(const Baseline& whole, const std::optional<std::string>& column);

// A failure of just the listed kind becomes ExpectedFail. A probe that is listed as failing and does not is a failure
// too, or the line would stay and hide the next regression.
void apply_baseline(const Baseline& baseline, ProbeResult& probe);

}  // namespace lux
