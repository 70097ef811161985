#include "luxprobe/probe/verdict.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "luxprobe/base/error.h"
#include "luxprobe/diagnosis/diagnosis.h"
#include "luxprobe/probe/half_precision.h"
#include "luxprobe/probe/stand_ins.h"

namespace lux {
namespace {

bool any_is(const Notebook& notebook, Status status) {
  return std::ranges::any_of(notebook.findings, [&](const Finding& each) { return each.check.status == status; });
}

bool has_numbers(const Finding& finding) {
  return finding.kind == Finding::Kind::match || finding.kind == Finding::Kind::measurement ||
         finding.kind == Finding::Kind::half_precision;
}

// Covers every pixel of every frame, whether or not the probe looked there.
void expect_no_pixels(Notebook& notebook, const Evidence& frames, std::string_view name,
                      Pixels (*offenders)(const Values&)) {
  CheckResult check{.name = std::string(name), .unit = "pixels", .basis = "light is finite and never negative"};
  double beyond_allowance = 0;
  Evidence offending;
  for (const Frame* frame : frames) {
    Pixels pixels = offenders(frame->rendered);
    check.measured += static_cast<double>(pixels.size());
    // An infinity in a half float may stand for light that is too bright to store.
    if (!pixels.empty()) pixels = offenders(best_allowed(*frame, frame->truth, frame->observation));
    beyond_allowance += static_cast<double>(pixels.size());
    if (pixels.empty()) continue;
    if (offending.empty()) note_worst_pixel(check, *frame, pixels.front());
    offending.push_back(frame);
  }
  if (beyond_allowance != check.measured) check.after_allowance = beyond_allowance;
  notebook.record({Finding::Kind::measurement, std::move(check), std::move(offending)});
}

void hold_to_limit(CheckResult& check, const BudgetedLimits& limits) {
  if (check.name != not_finite_check) check.core_limit = check.limit;
  if (const auto budget = limits.find(check.name); budget != limits.end()) {
    check.basis = fmt::format("your budget; the core's limit is {:.3g}", check.limit);
    check.limit = budget->second;
    if (check.relation != Relation::near) check.expected = check.limit;
  }
  // An infinity is above any floor, but it is what a ratio to a black frame gives.
  check.status = is_within_limit(check) && std::isfinite(judged_value(check)) ? Status::pass : Status::fail;
  if (check.status == Status::pass) check.subject = check.cause = "";
}

// A team that budgets a check relies on it, so it must not drop out unnoticed. Returns whether one did.
bool require_budgeted_checks(Notebook& notebook, const BudgetedLimits& limits) {
  bool dropped = false;
  for (const auto& [name, limit] : limits) {
    Finding* found = notebook.finding_named(name);
    // Nothing drops out with a check of the host, nor with a void one, whose frames are matched instead.
    const bool is_moot =
        found != nullptr && (found->kind == Finding::Kind::host || found->kind == Finding::Kind::void_here);
    if (is_moot || (found != nullptr && found->check.status != Status::skip)) continue;
    const std::string why = found != nullptr ? ", because " + found->check.message : "";
    const CheckResult missing{
        .name = name,
        .status = Status::missing,
        .message = fmt::format("'{}' has a budget but did not run{}; restore it, or remove its budget", name, why)};
    (found != nullptr ? *found : notebook.findings.emplace_back()) = Finding{Finding::Kind::not_run, missing};
    dropped = true;
  }
  return dropped;
}

// A failure is looked into at every pixel. Returns the frames to show, of which `completed` keeps the new ones.
Evidence complete_the_evidence(Notebook& notebook, Evidence frames, const Source& source, FrameWriter& writer,
                               std::deque<Frame>& completed) {
  for (const Frame*& frame : frames) {
    const bool behind_a_failure = std::ranges::any_of(notebook.findings, [&](const Finding& each) {
      return each.check.status == Status::fail && std::ranges::count(each.evidence, frame) > 0;
    });
    if (!behind_a_failure || frame->truth.stride == 1) continue;
    writer.finish(*frame);  // The two have the same files.
    const Frame* whole = &completed.emplace_back(with_whole_truth(*frame, source));
    for (Finding& finding : notebook.findings) std::ranges::replace(finding.evidence, frame, whole);
    if (notebook.on_knife_edges.contains(frame)) notebook.on_knife_edges.insert(whole);
    frame = whole;
  }
  return frames;
}

}  // namespace

ProbeResult conclude(const ProbeInfo& info, Notebook& notebook, const Source& source, const Budgets& budgets,
                     FrameWriter& writer) {
  if (notebook.findings.empty()) fail("{} checked nothing; a probe must expect something", info.name);
  Evidence frames;
  for (const Frame& frame : notebook.frames) {
    if (!frame.observation.absence) frames.push_back(&frame);
  }
  add_stand_ins(notebook);
  // Frames that nothing was expected of are no ground for a pass.
  const bool judged_something = std::ranges::any_of(notebook.findings, has_numbers);
  if (!frames.empty()) {
    expect_no_pixels(notebook, frames, "negative pixels", pixels_negative);
    expect_no_pixels(notebook, frames, not_finite_check, pixels_not_finite);
    expect_the_same_at_half_precision(notebook, frames);
  }

  const BudgetedLimits limits = with_stand_ins_renamed(limits_for(budgets, info.name, source.device()), notebook);
  for (Finding& finding : notebook.findings) {
    if (has_numbers(finding) && finding.check.status != Status::missing) hold_to_limit(finding.check, limits);
  }
  const bool dropped_a_check = require_budgeted_checks(notebook, limits);

  std::deque<Frame> completed;
  frames = complete_the_evidence(notebook, std::move(frames), source, writer, completed);

  ProbeResult result{.name = info.name, .claim = info.claim, .plots = notebook.plots};
  result.oracle = info.oracle;
  if (std::ranges::any_of(frames, [](const Frame* frame) { return frame->truth.origin == Truth::Origin::own_brdf; })) {
    result.caveat = "the BRDF itself went unjudged, under self_consistent";
  }
  result.status = dropped_a_check || any_is(notebook, Status::fail) ? Status::fail
                  : any_is(notebook, Status::missing)               ? Status::missing
                  : judged_something                                ? Status::pass
                                                                    : Status::skip;
  diagnosis::Dossier dossier = diagnosis::dossier_of(frames, notebook.on_knife_edges, result.status == Status::fail);
  for (const Finding& finding : notebook.findings) {
    if (!finding.listed) continue;
    result.checks.push_back(finding.check);
    if (finding.check.status != Status::fail) continue;
    if (finding.kind == Finding::Kind::half_precision) {
      blame_half_precision(result.checks.back());
    } else {
      complain(dossier, result.checks, result.checks.size() - 1, finding.evidence);
    }
  }
  if (const char* folder = std::getenv(diagnosis::dossiers_variable)) {
    write_dossier(Path(folder) / info.name, dossier);
  } else {
    diagnosis::diagnose(std::array{diagnosis::Patient{std::move(dossier), result.checks}});
  }
  if (result.checks.empty()) result.message = notebook.findings.front().check.message;

  for (const Frame* frame : frames) writer.start(*frame);
  for (const Frame* frame : frames) {
    result.frames.push_back(writer.finish(*frame, notebook.on_knife_edges.contains(frame)));
  }
  return result;
}

}  // namespace lux
