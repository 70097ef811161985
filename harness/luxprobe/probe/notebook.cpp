#include "luxprobe/probe/notebook.h"

#include <algorithm>

#include "luxprobe/base/error.h"

namespace lux {

const Frame& Notebook::keep(const Frame& frame, std::string title) {
  const Frame& kept = frames.emplace_back(frame);
  titles[&kept] = std::move(title);
  if (on_frame && !kept.observation.absence) on_frame(kept);
  return kept;
}

void Notebook::record(Finding finding) {
  // Budgets and JUnit know a check by its name.
  if (finding_named(finding.check.name) != nullptr) {
    fail("two checks are named '{}'; give each its own name", finding.check.name);
  }
  std::optional<Absence> absence;
  for (const Frame* frame : finding.evidence) {
    const std::optional<Absence>& own = frame->observation.absence;
    if (own && (!absence || own->status == Status::missing)) absence = own;
    finding.check.frames.push_back(frame->name);
  }
  if (absence) {
    record_absence(finding.check.name, *absence);
  } else {
    findings.push_back(std::move(finding));
  }
}

void Notebook::record_absence(std::string name, const Absence& absence, Finding::Kind kind, Evidence evidence) {
  findings.push_back({kind,
                      {.name = std::move(name), .status = absence.status, .message = absence.reason},
                      std::move(evidence),
                      absence.actionable});
}

const Frame* Notebook::frame_named(std::string_view name) const {
  const auto found = std::ranges::find(frames, name, &Frame::name);
  return found == frames.end() ? nullptr : &*found;
}

Finding* Notebook::finding_named(std::string_view name) {
  const auto found = std::ranges::find_if(findings, [&](const Finding& each) { return each.check.name == name; });
  return found == findings.end() ? nullptr : &*found;
}

}  // namespace lux
