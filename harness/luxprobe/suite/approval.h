// All that `luxprobe approve` does.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/base/files.h"

namespace lux {

struct Approval {
  Path golden_dir;
  Path out_dir;
  std::vector<std::string> selection;  // Names or globs; empty for all.
  bool accept_failures = false;
};

// Makes the frames of the run in `out_dir` the approved ones, and prints what it did. A probe that still matches is
// left alone. Refuses, before it writes anything, a probe that did not finish; and unless it is to accept failures, a
// NaN or a failure that neither the goldens nor the run's baseline know of.
void approve(const Approval& approval);

}  // namespace lux
