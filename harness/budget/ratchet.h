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

// Gives each check that misses the core's limit one of its own, and takes it from each that no longer does. Checks
// that did not run keep what they have. Returns a line for each failure that no limit can excuse.
std::vector<std::string> ratchet(Budgets& budgets, const RunResult& run, const Ratchet& how);

}  // namespace lux
