// Budgets from results: today's errors become tomorrow's limits.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/budget/budgets.h"

namespace lux {

struct Ratchet {
  double headroom = 1.25;             // On each check's error.
  std::optional<std::string> driver;  // Write this driver's own limits, and leave the general ones.
};

struct Ratcheted {
  std::vector<LimitChange> changes;
  std::vector<std::string> inexcusable;  // The failures that get no limit, each with the reason.
};

// A check that misses the core's limit, or its own, gets today's error with headroom. A limit that is looser than that
// is tightened, though no further than to the core's. Checks that did not run keep what they have.
Ratcheted ratchet(const Budgets& budgets, const RunResult& run, const Ratchet& how);

}  // namespace lux
