#include "luxprobe/probe/verdict.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/diagnosis/diagnosis.h"
#include "luxprobe/judge/dump.h"
#include "luxprobe/judge/truth.h"

namespace lux {
namespace {

bool any_is(const Notebook& notebook, Status status) {
  return std::ranges::any_of(notebook.findings, [&](const Finding& each) { return each.check.status == status; });
}

// Covers every pixel of every frame, whether or not the probe looked there.
void expect_no_pixels(Notebook& notebook, const std::vector<const Frame*>& frames, std::string name,
                      std::vector<std::size_t> (*offenders)(const Values&)) {
  CheckResult check{.name = std::move(name), .unit = "pixels", .basis = "light is finite and never negative"};
  std::vector<const Frame*> first;
  for (const Frame* frame : frames) {
    const std::vector<std::size_t> pixels = offenders(frame->rendered);
    check.measured += static_cast<double>(pixels.size());
    if (pixels.empty() || !first.empty()) continue;
    note_worst_pixel(check, *frame, pixels.front());
    first = {frame};
  }
  notebook.record(std::move(check), first);
}

void expect_possible_values(Notebook& notebook, const std::vector<const Frame*>& frames) {
  expect_no_pixels(notebook, frames, "negative pixels", pixels_negative);
  expect_no_pixels(notebook, frames, std::string(not_finite_check), pixels_not_finite);
  notebook.findings.back().check.core_limit.reset();
}

// A team that budgets a check relies on it, so it must not drop out unnoticed. Returns whether one did.
bool require_budgeted_checks(Notebook& notebook) {
  bool dropped = false;
  for (const auto& [name, limit] : notebook.budgeted_limits) {
    const auto found = std::ranges::find(notebook.findings, name, [](const Finding& each) { return each.check.name; });
    if (found != notebook.findings.end() && found->check.status != Status::skip) continue;
    CheckResult& check = (found != notebook.findings.end() ? *found : notebook.findings.emplace_back()).check;
    check = {.name = name,
             .status = Status::missing,
             .message = fmt::format("it has a budget but did not run{}; restore it, or remove its budget",
                                    check.message.empty() ? "" : ", because " + check.message)};
    dropped = true;
  }
  return dropped;
}

void complete_the_evidence(Notebook& notebook, FrameWriter& writer) {
  for (Frame& frame : notebook.frames) {
    const bool behind_a_failure = std::ranges::any_of(notebook.findings, [&](const Finding& each) {
      return each.check.status == Status::fail && std::ranges::find(each.evidence, &frame) != each.evidence.end();
    });
    if (!behind_a_failure || frame.reference_stride == 1) continue;
    writer.finish(frame);
    if (frame.fill_reference) {
      frame.reference_stride = 1;
      frame.fill_reference(frame);
    } else if (!frame.has_own_reference) {
      compute_reference(frame, 1);
    }
  }
}

// A fault of the image itself, such as a flip, comes before any of the lighting.
void explain(Finding& finding, Diagnosis& diagnosis) {
  diagnosis.explain(finding.check, finding.evidence);
  const auto noted = std::ranges::find_if(finding.evidence, [](const Frame* frame) { return !frame->note.empty(); });
  if (noted != finding.evidence.end()) finding.check.message = (*noted)->note;
}

}  // namespace

ProbeResult conclude(const ProbeInfo& info, Notebook& notebook, FrameWriter& writer) {
  if (notebook.findings.empty()) fail("{} checked nothing; a probe must expect something", info.name);
  std::vector<const Frame*> frames;
  for (const Frame& frame : notebook.frames) {
    if (!frame.absence) frames.push_back(&frame);
  }
  // Frames that nothing was expected of are no ground for a pass.
  const bool judged_something = any_is(notebook, Status::pass);
  if (!frames.empty()) expect_possible_values(notebook, frames);
  const bool dropped_a_check = require_budgeted_checks(notebook);
  complete_the_evidence(notebook, writer);
  for (const Frame* frame : frames) writer.start(*frame);

  ProbeResult result{.name = info.name, .claim = info.claim, .plots = notebook.plots};
  result.oracle = info.oracle;
  result.status = dropped_a_check || any_is(notebook, Status::fail) ? Status::fail
                  : any_is(notebook, Status::missing)               ? Status::missing
                  : judged_something                                ? Status::pass
                                                                    : Status::skip;
  Diagnosis diagnosis(frames);
  for (Finding& finding : notebook.findings) {
    if (finding.check.status == Status::fail) explain(finding, diagnosis);
    result.checks.push_back(finding.check);
  }
  for (const Frame* frame : frames) {
    result.frames.emplace_back(writer.finish(*frame)).on_knife_edges = notebook.on_knife_edges.contains(frame);
  }
  return result;
}

}  // namespace lux
