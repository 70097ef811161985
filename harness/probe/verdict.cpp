#include "luxprobe/probe/verdict.h"

#include <algorithm>

#include "luxprobe/frame/dump.h"
#include "luxprobe/frame/truth.h"
#include "luxprobe/support/error.h"
#include "luxprobe/support/parallel.h"

namespace lux {
namespace {

bool any_is(const Notebook& notebook, Status status) {
  return std::ranges::any_of(notebook.findings, [&](const Finding& each) { return each.check.status == status; });
}

// It covers every pixel of every frame, whether or not the probe looked there.
Finding impossible_values(const Notebook& notebook) {
  Finding finding{{.name = "NaN, infinite or negative pixels",
                   .status = Status::pass,
                   .unit = "pixels",
                   .basis = "light is finite and never negative"}};
  for (const Frame& frame : notebook.frames) {
    const std::size_t count = count_impossible(frame.rendered);
    if (count == 0) continue;
    finding.check.measured += static_cast<double>(count);
    finding.check.status = Status::fail;
    if (!finding.evidence.empty()) continue;
    const auto first =
        std::ranges::find_if(frame.rendered, [](const Rgb& value) { return count_impossible({value}) > 0; });
    note_worst_pixel(finding.check, frame, static_cast<std::size_t>(first - frame.rendered.begin()));
    finding.evidence = {&frame};
  }
  return finding;
}

void complete_the_evidence(Notebook& notebook) {
  for (Frame& frame : notebook.frames) {
    const bool behind_a_failure = std::ranges::any_of(notebook.findings, [&](const Finding& each) {
      return each.check.status == Status::fail && std::ranges::find(each.evidence, &frame) != each.evidence.end();
    });
    if (behind_a_failure && frame.reference_stride > 1 && !frame.has_own_reference) compute_reference(frame, 1);
  }
}

}  // namespace

ProbeResult conclude(const ProbeInfo& info, Notebook& notebook, const Path& run_folder) {
  if (notebook.findings.empty()) fail("{} checked nothing; a probe must expect something", info.name);
  // Frames that nothing was expected of are no ground for a pass.
  const bool judged_something = any_is(notebook, Status::pass);
  if (!notebook.frames.empty()) notebook.findings.push_back(impossible_values(notebook));
  complete_the_evidence(notebook);

  ProbeResult result{.name = info.name, .claim = info.claim, .plots = notebook.plots};
  result.oracle = info.oracle;
  result.status = any_is(notebook, Status::fail)      ? Status::fail
                  : any_is(notebook, Status::missing) ? Status::missing
                  : judged_something                  ? Status::pass
                                                      : Status::skip;
  for (const Finding& finding : notebook.findings) result.checks.push_back(finding.check);
  result.frames.resize(notebook.frames.size());
  parallel_for(notebook.frames.size(),
               [&](std::size_t i) { result.frames[i] = dump(notebook.frames[i], run_folder, info.name); });
  return result;
}

}  // namespace lux
