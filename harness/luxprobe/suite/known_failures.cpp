#include "luxprobe/suite/known_failures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/suite/golden_allowance.h"

namespace lux {
namespace {

bool is_failure(const CheckResult& check) {
  return check.status == Status::fail || check.status == Status::expected_fail;
}

CheckResult numbers_of(const CheckResult& check) {
  CheckResult numbers{check.name,  Status::fail,   check.measured, check.expected,
                      check.limit, check.relation, check.unit};
  numbers.frames = check.frames;
  return numbers;
}

// Whether any of the frames that the check rests on is on knife edges.
bool rests_on_knife_edges(const CheckResult& check, const ProbeResult& probe) {
  return std::ranges::any_of(probe.frames, [&](const FrameResult& frame) {
    return frame.on_knife_edges && std::ranges::count(check.frames, frame.name) > 0;
  });
}

// How far past its bound the check is; or from its target, since a limit on that may be zero.
double miss_of(const CheckResult& check) {
  return std::abs(check.measured - (check.relation == Relation::near ? check.expected : check.limit));
}

// The goldens hold the values behind most checks, and far more exactly than one number could. Where they do not, the
// number is all there is to hold.
bool has_changed(const CheckResult& now, const CheckResult& then, const ProbeResult& probe, bool of_another_driver) {
  const double rounding =
      driver_allowance * std::abs(then.measured) + (then.relation == Relation::near ? then.limit / 2 : 0);
  if (now.frames.empty()) return std::abs(now.measured - then.measured) > rounding;
  if (!rests_on_knife_edges(now, probe)) return false;
  return miss_of(now) > (of_another_driver ? 2 : 1) * miss_of(then) + rounding;
}

// Rounding or noise can carry a check across its limit, or a case across a knife edge, though nothing was mended.
bool passes_by_chance(const CheckResult& now, const CheckResult& then, const ProbeResult& probe,
                      bool of_another_driver) {
  const bool on_the_limit =
      now.limit == then.limit && std::abs(now.measured - then.measured) < std::abs(then.limit) / 10;
  const bool is_noisy = std::ranges::any_of(probe.frames, [&](const FrameResult& frame) {
    return frame.noise_samples && std::ranges::count(now.frames, frame.name) > 0;
  });
  return is_noisy || (of_another_driver && (on_the_limit || rests_on_knife_edges(then, probe)));
}

CheckResult change_of(const CheckResult& now, Status status, const std::string& cause, const std::string& detail = "") {
  CheckResult change = numbers_of(now);
  change.name = "accepted " + now.name;
  change.status = status;
  change.cause = cause;
  change.message = cause + detail;
  change.of_goldens = true;
  return change;
}

}  // namespace

bool is_undecided(const CheckResult& check) {
  return check.status == Status::missing && !check.of_goldens && !check.frames.empty();
}

bool has_only_acceptable_faults(const ProbeResult& probe) {
  const auto is_absent = [](const CheckResult& check) {
    return check.status == Status::missing && !is_undecided(check);
  };
  return !own_failures(probe).empty() && std::ranges::none_of(probe.checks, is_absent);
}

std::vector<CheckResult> own_failures(const ProbeResult& probe) {
  std::vector<CheckResult> failures;
  for (const CheckResult& check : probe.checks) {
    if (!check.of_goldens && (is_failure(check) || is_undecided(check))) failures.push_back(numbers_of(check));
  }
  return failures;
}

std::vector<CheckResult> changes_to_known_failures(const std::vector<CheckResult>& accepted, const ProbeResult& probe,
                                                   bool of_another_driver) {
  std::vector<CheckResult> changes;
  for (const CheckResult& then : accepted) {
    const auto now = std::ranges::find(probe.checks, then.name, &CheckResult::name);
    if (now == probe.checks.end() || now->status == Status::skip) {
      changes.push_back(change_of(then, Status::missing, "it was accepted as failing, and no longer runs"));
    } else if (now->status == Status::pass && !passes_by_chance(*now, then, probe, of_another_driver)) {
      changes.push_back(
          change_of(*now, Status::unexpected_improvement, "accepted as failing, and now passes; approve again"));
    } else if (is_failure(*now) && has_changed(*now, then, probe, of_another_driver)) {
      const std::string direction = miss_of(*now) < miss_of(then) ? "toward" : "away from";
      changes.push_back(change_of(*now, Status::fail, "changed since the approval, " + direction + " the truth",
                                  fmt::format("\nit was accepted at {:.6g}", then.measured)));
    }
  }
  return changes;
}

}  // namespace lux
