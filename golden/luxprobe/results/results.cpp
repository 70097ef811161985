#include "luxprobe/results/results.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace lux {
namespace {

constexpr std::array<std::string_view, 8> status_names = {
    "Pass", "Skip", "ExpectedFail", "Fail", "Crash", "Timeout", "Missing", "UnexpectedImprovement(Pass)"};

}  // namespace

std::string_view status_name(Status status) { return status_names.at(static_cast<std::size_t>(status)); }

std::optional<Status> status_named(std::string_view name) {
  const auto found = std::ranges::find(status_names, name);
  if (found == status_names.end()) return std::nullopt;
  return static_cast<Status>(found - status_names.begin());
}

bool is_passing(Status status) {
  return status == Status::pass || status == Status::skip || status == Status::expected_fail;
}

Status what_it_did(Status status) {
  if (status == Status::expected_fail) return Status::fail;
  return status == Status::unexpected_improvement ? Status::pass : status;
}

void add_message(ProbeResult& probe, std::string_view line) {
  if (!probe.message.empty() && !line.empty()) probe.message += '\n';
  probe.message += line;
}

bool holds(const RunResult& run) {
  std::set<std::string> judged;
  for (const ProbeResult& probe : run.probes) {
    if (!is_passing(probe.status)) return false;
    if (probe.status != Status::skip) judged.insert(probe.column);
  }
  return !judged.empty() && judged.size() >= run.columns.size();
}

bool ran(const CheckResult& check) { return check.status != Status::skip && check.status != Status::missing; }

double judged_value(const CheckResult& check) { return check.after_allowance.value_or(check.measured); }

bool is_within_limit(const CheckResult& check) {
  const double value = judged_value(check);
  if (!std::isfinite(value) || !std::isfinite(check.limit)) return false;
  if (check.relation == Relation::near) return std::abs(value - check.expected) <= check.limit;
  return check.relation == Relation::above ? value > check.limit : value < check.limit;
}

double share_of_limit(const CheckResult& check) {
  const double value = judged_value(check);
  const double ideal = check.ideal.value_or(0);
  const auto share = [&](double used, double allowed) {
    if (used >= 0 && allowed > 0 && allowed < std::numeric_limits<double>::max()) return used / allowed;
    return check.status == Status::pass ? 0 : std::numeric_limits<double>::infinity();
  };
  if (check.relation == Relation::near) return share(std::abs(value - check.expected), check.limit);
  if (check.relation == Relation::below) return share(value - ideal, check.limit - ideal);
  if (check.ideal) return share(ideal - value, ideal - check.limit);
  return check.status == Status::pass ? 0 : share(check.limit, value);
}

}  // namespace lux
