#include "luxprobe/budget/ratchet.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace lux {
namespace {

// The error that `check` would need to be allowed, with headroom. A lower bound moves down, and the others up.
double limit_with_headroom(const CheckResult& check, double headroom) {
  if (check.relation == Relation::near) return std::abs(check.measured - check.expected) * headroom;
  const double room =
      (headroom - 1) * std::abs(check.measured - *check.core_limit) + 1e-3 * std::abs(*check.core_limit);
  return check.relation == Relation::above ? check.measured - room : check.measured + room;
}

// Three digits are enough to read, and rounding away from the measurement keeps the headroom.
double rounded(double limit, bool down) {
  if (limit == 0) return 0;
  const double step = std::pow(10, std::floor(std::log10(std::abs(limit))) - 2);
  return std::stod(fmt::format("{:.3g}", (down ? std::floor(limit / step) : std::ceil(limit / step)) * step));
}

}  // namespace

std::vector<std::string> ratchet(Budgets& budgets, const RunResult& run, const Ratchet& how) {
  Limits& limits = how.driver ? budgets.driver_limits[*how.driver] : budgets.limits;
  std::vector<std::string> inexcusable;
  for (const ProbeResult& probe : run.probes) {
    if (probe.checks.empty()) inexcusable.push_back(fmt::format("{}: {}", probe.name, status_name(probe.status)));
    for (const CheckResult& check : probe.checks) {
      if (!check.core_limit || !(std::abs(check.measured) < std::numeric_limits<float>::max())) {
        if (!is_passing(check.status)) inexcusable.push_back(fmt::format("{}: {}", probe.name, check.name));
        continue;
      }
      CheckResult by_the_core = check;
      by_the_core.limit = *check.core_limit;
      if (is_within_limit(by_the_core)) {
        limits[probe.name].erase(check.name);
      } else {
        limits[probe.name][check.name] =
            rounded(limit_with_headroom(check, how.headroom), check.relation == Relation::above);
      }
    }
  }
  return inexcusable;
}

}  // namespace lux
