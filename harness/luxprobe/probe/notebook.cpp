#include "luxprobe/probe/notebook.h"

#include <algorithm>

#include "luxprobe/base/error.h"

namespace lux {

void Notebook::record(CheckResult check, std::vector<const Frame*> evidence) {
  // Budgets and JUnit know a check by its name.
  if (std::ranges::any_of(findings, [&](const Finding& each) { return each.check.name == check.name; })) {
    fail("two checks are named '{}'; give each its own name", check.name);
  }
  std::optional<Absence> absence;
  for (const Frame* frame : evidence) {
    if (frame->absence && (!absence || frame->absence->status == Status::missing)) absence = frame->absence;
  }
  if (absence) {
    record_unavailable(check.name, {absence->status, absence->reason});
    return;
  }

  check.core_limit = check.limit;
  if (const auto budget = budgeted_limits.find(check.name); budget != budgeted_limits.end()) {
    check.basis = fmt::format("your budget; the core's limit is {:.3g}", check.limit);
    check.limit = budget->second;
    if (check.relation != Relation::near) check.expected = check.limit;
  }
  check.status = is_within_limit(check) ? Status::pass : Status::fail;
  findings.push_back({std::move(check), std::move(evidence)});
}

void Notebook::record_unavailable(const std::string& name, const Unavailable& reason) {
  findings.push_back({{.name = name, .status = reason.status, .message = reason.what()}});
}

}  // namespace lux
