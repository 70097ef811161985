#include "luxprobe/probe/matches.h"

#include <algorithm>

#include "luxprobe/judge/dump.h"
#include "luxprobe/judge/measures.h"

namespace lux {
namespace {

CheckResult match(std::string name, const Frame& frame, const FrameError& error, std::string_view unit,
                  const Tolerance& tolerance) {
  CheckResult check{.name = std::move(name),
                    .measured = error.value,
                    .limit = tolerance.relative,
                    .unit = std::string(unit),
                    .basis = std::string(tolerance.basis)};
  if (frame.size() > 0) note_worst_pixel(check, frame, error.pixel);
  return check;
}

bool is_fitted(const Frame& frame) {
  return frame.output == Output::specular && std::ranges::any_of(frame.lights, is_emitter, &Light::type);
}

// A fit promises little of one case, and the sum over point cases that span many decades is that of the brightest.
bool is_one_fitted_case(const Frame* frame) {
  if (frame->scene || !is_fitted(*frame)) return false;
  Rgb sum(0);
  Rgb brightest(0);
  for (const std::size_t pixel : frame->judged()) {
    sum += frame->reference[pixel];
    brightest = glm::max(brightest, frame->reference[pixel]);
  }
  return peak({2.0 * brightest - sum}) > 0;
}

}  // namespace

CheckResult worst_match(std::string name, const Frame& frame, const Tolerance& tolerance) {
  CheckResult check = match(std::move(name), frame, worst_error(frame), "worst relative error", tolerance);
  check.if_black = worst_error_if_black(frame);
  return check;
}

CheckResult summed_match(std::string name, const Frame& frame, const Tolerance& tolerance) {
  return match(std::move(name), frame, summed_error(frame), "summed relative error", tolerance);
}

bool allows_only_matches(const Frame* frame) { return frame->follows_conventions || frame->chosen; }

std::optional<CheckResult> stand_in(const std::string& name, std::span<const Frame* const> frames,
                                    const std::set<const Frame*>& on_knife_edges) {
  // It has another unit, so it takes another name, and no budget of the one can apply to the other.
  const std::string own_name = name + " (as a match)";
  std::optional<CheckResult> worst;
  for (const Frame* frame : frames) {
    if ((frame->output == Output::specular && on_knife_edges.contains(frame)) || is_one_fitted_case(frame)) continue;
    const CheckResult check = is_fitted(*frame) ? summed_match(own_name, *frame, tolerance::fitted_specular)
                                                : worst_match(own_name, *frame, tolerance::exact_diffuse);
    if (!worst || share_of_limit(check) > share_of_limit(*worst)) worst = check;
  }
  return worst;
}

}  // namespace lux
