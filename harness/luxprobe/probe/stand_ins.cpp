#include "luxprobe/probe/stand_ins.h"

#include <algorithm>

#include "luxprobe/judge/check.h"
#include "luxprobe/judge/scales.h"

namespace lux {
namespace {

bool has_emitter(const Frame& frame) { return std::ranges::any_of(frame.lights, is_emitter, &Light::type); }

bool is_fitted(const Frame& frame) {
  return frame.output == Output::specular && std::ranges::any_of(frame.lights, is_extended, &Light::type);
}

// A fit promises little of one case, and the sum over point cases that span many decades is that of the brightest.
bool is_one_fitted_case(const Frame& frame) {
  if (frame.scene || !is_fitted(frame)) return false;
  Rgb sum(0);
  Rgb brightest(0);
  for (const std::size_t pixel : frame.judged()) {
    sum += frame.reference[pixel];
    brightest = glm::max(brightest, frame.reference[pixel]);
  }
  return peak({2.0 * brightest - sum}) > 0;
}

bool has_one_truth(const Frame& frame, const Notebook& notebook) {
  // The scale allows for the rounding of a cone's edge, but not for which side of an emitter a point falls on.
  const bool rounding_decides = notebook.on_knife_edges.contains(&frame) && has_emitter(frame);
  return !frame.judged().empty() && !rounding_decides && !is_one_fitted_case(frame);
}

bool is_evidence_of(Finding::Kind kind, const Frame& frame, const Notebook& notebook) {
  return std::ranges::any_of(notebook.findings, [&](const Finding& each) {
    return each.kind == kind && std::ranges::count(each.evidence, &frame) > 0;
  });
}

std::string stand_in_name(const Frame& frame, const Notebook& notebook) {
  return notebook.titles.at(&frame) + ", as a whole";
}

}  // namespace

void add_stand_ins(Notebook& notebook) {
  for (const Frame& frame : notebook.frames) {
    if (!is_evidence_of(Finding::Kind::void_here, frame, notebook) ||
        is_evidence_of(Finding::Kind::match, frame, notebook) || !has_one_truth(frame, notebook)) {
      continue;
    }
    const bool fitted = is_fitted(frame);
    CheckResult check = check_match(stand_in_name(frame, notebook), frame, fitted ? metric::summed : metric::worst,
                                    fitted ? tolerance::fitted_specular : tolerance::exact_diffuse);
    if (check.status == Status::missing && notebook.on_knife_edges.contains(&frame)) {
      // Rounding hides a small bias there, so more samples would not help.
      notebook.record_absence(check.name, {Status::skip, "a noisy frame cannot show so sharp an edge"});
    } else {
      notebook.record({Finding::Kind::match, std::move(check), {&frame}});
    }
  }
}

BudgetedLimits with_stand_ins_renamed(const BudgetedLimits& limits, const Notebook& notebook) {
  BudgetedLimits renamed = limits;
  BudgetedLimits inherited;
  const auto ran_as = [&](const std::string& name) {
    return std::ranges::any_of(notebook.findings, [&](const Finding& each) { return each.check.name == name; });
  };
  for (const Finding& finding : notebook.findings) {
    const auto old = renamed.find(finding.check.name + " (as a match)");
    if (old == renamed.end() || finding.kind == Finding::Kind::not_run) continue;
    for (const Frame* frame : finding.evidence) {
      const std::string name = stand_in_name(*frame, notebook);
      if (ran_as(name)) inherited[name] = std::max(inherited[name], old->second);
    }
    renamed.erase(old);
  }
  renamed.merge(inherited);
  return renamed;
}

}  // namespace lux
