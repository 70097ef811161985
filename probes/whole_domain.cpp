// The other probes each look for a fault that somebody thought of. This one varies everything at once, and judges each
// case by its own relative error, so that a fault in any corner fails however dim or rare that corner is.
#include <algorithm>

#include "luxprobe/probe/probe.h"
#include "luxprobe/probe/varied_cases.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

using reference::Interval;
using reference::RandomCases;

// A fitted highlight has an error of its own, but that follows from the plain geometry alone and is linear in f0. So
// each plain case's error is carried over to its dressed twin, and what then remains must be rounding.
void check_fitted_highlight(Probe& probe, RandomCases& random, LightType type, Extras extras) {
  const std::vector<Case> cases = plain_cases(random, type, {0.01, 10}, extras);
  const Frame& plain = probe.measure("plain", cases, Output::specular);
  const Frame& frame = probe.measure("dressed", dressed(random, cases, extras), Output::specular);
  const std::vector<Case> twins = cases_of(frame);
  const std::vector<reference::Estimate> matte = reference::evaluate(twins, {false, false, 0, frame.truth.laws});
  const std::vector<std::size_t> judged = frame.judged();
  Values errors(frame.size(), Rgb(0));
  Values errors_if_black = errors;
  Values departures = errors;
  for (const std::size_t i : judged) {
    const auto at_f0 = [&](const Rgb& value) {
      return glm::mix(Rgb(value.g), Rgb(value.r), (twins[i].surface.f0 - 0.04) / 0.96);
    };
    const Rgb carried = frame.reference[i] * at_f0(plain.rendered[i]) / glm::max(at_f0(plain.reference[i]), 1e-300);
    const Rgb scale = glm::max(frame.truth.scale[i], 1e-300);
    const Rgb white_matte = frame.truth.brdf_gain * matte[i].facing;
    errors[i] = glm::abs(frame.rendered[i] - frame.reference[i]) / glm::max(scale, white_matte);
    errors_if_black[i] = frame.reference[i] / glm::max(scale, white_matte);
    departures[i] = glm::abs(frame.rendered[i] - carried) / glm::max(scale, 0.1 * white_matte);
  }
  const auto share_far_off = [&](const Values& values) {
    const auto count = std::ranges::count_if(values, [](const Rgb& error) { return !(peak({error}) < 0.2); });
    return static_cast<double>(count) / static_cast<double>(judged.size());
  };
  probe.expect("cases that are 20% off", share_far_off(errors), "of all")
      .if_black(share_far_off(errors_if_black))
      .under_declared_conventions()
      .on_any_cases()
      .below(0.01, "the published LTC tables are that far off on average at grazing views; here it must be rare");
  probe.expect_peak("worst case", frame, errors, "of the highlight or of white matte, if brighter")
      .if_black(peak(errors_if_black))
      .under_any_conventions()
      .on_any_cases()
      .below(type == LightType::tube ? 0.4 : 0.2,
             "the published tables' average at grazing views; twice that for a tube, as in specular_accuracy");
  probe.expect_peak("worst change from its plain twin", frame, departures, "relative error")
      .if_black(1)
      .below(2 * tolerance::point_specular.relative, tolerance::point_specular.basis);
}

void check_type(Probe& probe, LightType type, Extras extras) {
  RandomCases random(extras == Extras::with ? 9 : 8);
  const auto check = [&](Output output, const Interval& half_size, const Tolerance& tolerance) {
    std::vector<Case> cases = dressed(random, plain_cases(random, type, half_size, extras), extras);
    for (auto& [light, surface] : cases) {  // Mapped normals often face away from the eye.
      if (surface.roughness > 0.3 && random.uniform() < 0.1) surface.view = glm::reflect(surface.view, surface.normal);
    }
    probe.expect_match("every case", probe.measure("cases", cases, output), tolerance);
  };
  const bool emitter = is_emitter(type);
  probe.section("diffuse", [&] {
    check(Output::diffuse, {1e-4, 10}, emitter ? tolerance::exact_diffuse : tolerance::arithmetic);
  });
  probe.section(emitter ? "tiny, specular" : "specular",
                [&] { check(Output::specular, {1e-6, 1e-5}, tolerance::point_specular); });
  if (emitter) probe.section("specular", [&] { check_fitted_highlight(probe, random, type, extras); });
}

void whole_domain(Probe& probe) {
  probe.allow_restaging(2);
  for (const LightType type : light_types) {
    probe.section(name_of(type), [&] {
      check_type(probe, type, Extras::without);
      if (is_emitter(type)) probe.section("with extras", [&] { check_type(probe, type, Extras::with); });
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"whole_domain",
       "Both lobes are right for every kind of light, colour, brightness, scale, normal, view and roughness.",
       "the reference, case by case, on seeded random cases"},
      lux::whole_domain);
}
