#include "luxprobe/budget/ratchet.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace lux {
namespace {

// The error that `check` would need to be allowed, with headroom. A lower bound moves down, and the others up.
double limit_with_headroom(const CheckResult& check, double headroom) {
  if (check.relation == Relation::near) return std::abs(judged_value(check) - check.expected) * headroom;
  const double room =
      (headroom - 1) * std::abs(judged_value(check) - *check.core_limit) + 1e-3 * std::abs(*check.core_limit);
  return check.relation == Relation::above ? judged_value(check) - room : judged_value(check) + room;
}

// Three digits are enough to read, and rounding away from the measurement keeps the headroom.
double rounded(double limit, bool down) {
  if (limit == 0) return 0;
  const double step = std::pow(10, std::floor(std::log10(std::abs(limit))) - 2);
  return std::stod(fmt::format("{:.3g}", (down ? std::floor(limit / step) : std::ceil(limit / step)) * step));
}

bool holds_under(CheckResult check, double limit) {
  check.limit = limit;
  return is_within_limit(check);
}

// Whether a tenth more or less light could pass, going by how far a black frame moves the measurement.
bool hides_a_tenth(const CheckResult& check, double limit) {
  const double value = judged_value(check);
  const double black = check.if_black.value_or(0);
  // An error is 0 when all is right, and may lie on either side: a change can first cancel today's.
  if (check.relation == Relation::near) {
    return limit + std::abs(value - check.expected) >= std::abs(black - check.expected) / 10;
  }
  if (check.relation == Relation::below && black > 0) return limit + value >= black / 10;
  if (check.relation == Relation::below ? !check.if_black : limit <= 0) return true;
  return std::abs(limit - value) >= std::abs(value - black) / 10;
}

// Whatever a baseline made of it.
bool fails(const ProbeResult& probe) {
  return probe.status != Status::pass && probe.status != Status::skip && probe.status != Status::unexpected_improvement;
}

void ratchet_check(const CheckResult& check, const std::optional<LimitChange>& old, LimitChange change, double headroom,
                   Ratcheted& result) {
  const auto refuse = [&](std::string_view why) {
    result.inexcusable.push_back(fmt::format("{}, {}: {}", change.probe, check.name, why));
  };
  if (!check.core_limit || !(std::abs(judged_value(check)) < std::numeric_limits<float>::max())) {
    if (!is_passing(check.status)) refuse("it has no error that a limit could allow");
    return;
  }
  // Such as a count of NaNs, or light where there should be none.
  const bool must_be_zero = check.relation == Relation::near && check.expected == 0 && !check.if_black;
  if (must_be_zero) {
    if (!is_passing(check.status)) refuse("it must be exactly 0");
    return;
  }
  const bool is_lower_bound = check.relation == Relation::above;
  const bool meets_the_core = holds_under(check, *check.core_limit);
  change.limit = meets_the_core ? *check.core_limit : rounded(limit_with_headroom(check, headroom), is_lower_bound);

  const double today = old ? old->limit : *check.core_limit;
  const bool is_tighter = is_lower_bound ? change.limit > today : change.limit < today;
  if (holds_under(check, today) && !is_tighter) return;
  if (!is_tighter && !meets_the_core && hides_a_tenth(check, change.limit)) {
    refuse("a limit that loose would hide a change of 10%");
    return;
  }
  if (change.driver.empty() && old) change.driver = old->driver;  // That is the entry that counts on this device.
  result.changes.push_back(change);
}

}  // namespace

Ratcheted ratchet(const Budgets& budgets, const RunResult& run, const Ratchet& how) {
  Ratcheted result;
  for (const ProbeResult& probe : run.probes) {
    // A probe may crash, hang or lose a file after its checks have held.
    const bool checks_explain_it = !std::ranges::all_of(probe.checks, is_passing, &CheckResult::status);
    if (probe.status == Status::crash || probe.status == Status::timeout || (fails(probe) && !checks_explain_it)) {
      result.inexcusable.push_back(fmt::format("{}: {}", probe.name, status_name(probe.status)));
      continue;
    }
    const auto in_force = limits_in_force(budgets, probe.name, run.device);
    for (const CheckResult& check : probe.checks) {
      const auto old = in_force.contains(check.name) ? std::optional(in_force.at(check.name)) : std::nullopt;
      ratchet_check(check, old, {how.driver.value_or(""), probe.name, check.name}, how.headroom, result);
    }
  }
  return result;
}

}  // namespace lux
