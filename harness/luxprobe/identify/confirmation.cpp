#include "luxprobe/identify/confirmation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "luxprobe/budget/declared.h"
#include "luxprobe/identify/fitting.h"
#include "luxprobe/identify/trials.h"
#include "luxprobe/judge/noise.h"
#include "luxprobe/probe/varied_cases.h"

namespace lux::identification {
namespace {

// A fitted highlight is held in sum, so its cases are of like brightness.
std::vector<Case> fitted_cases(reference::RandomCases& random, LightType type, double metres) {
  std::vector<Case> cases = random.take(256, {.type = type});
  std::ranges::copy(random.take(256, {.type = type, .placement = reference::Placement::in_highlight}),
                    std::back_inserter(cases));
  for (auto& [light, surface] : cases) {
    light.position *= metres;
    for (double* size : {&light.width, &light.height, &light.radius, &light.length}) *size *= metres;
  }
  return cases;
}

std::vector<Case> fresh_cases(const LobeOfLight& lobe, bool is_fitted, const Support& support, const Laws& laws,
                              bool drawn) {
  reference::RandomCases random(14);
  std::vector<Case> cases = is_fitted ? fitted_cases(random, lobe.type, Lamp(lobe.type, support).metres())
                                      : plain_cases(random, lobe.type, {1e-2, 10}, Extras::with);
  // A few pictures have a few lights, and one that is very dim or very bright would hide the engine's unit.
  if (!is_fitted && !drawn) cases = dressed(random, std::move(cases), Extras::with);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    auto& [light, surface] = cases[i];
    if (!drawn) light = as_handed_out(light, laws);
    // Where shaders most often divide by zero.
    if (i % 64 == 0) surface.view = surface.normal;
    if (i % 64 == 1 && glm::dot(surface.view, surface.normal) > 0.2) surface.roughness = 0;
  }
  std::erase_if(cases, [&](const Case& one) { return why_unsupported(one.light, one.surface, support).has_value(); });
  return cases;
}

// The same answers in a unit that is `factor` times smaller.
Observation scaled_by(Observation observation, double factor) {
  const auto scale = [](Values& values, double by) {
    for (Rgb& value : values) value *= by;
  };
  scale(observation.value, factor);
  if (observation.noise) scale(observation.noise->variance, factor * factor);
  if (std::optional<Allowance>& allowance = observation.allowance) {
    for (Values* values : {&allowance->least, &allowance->most, &allowance->slack}) scale(*values, factor);
  }
  return observation;
}

}  // namespace

Confirmation::Confirmation(const Witness& witness, const Support& support, const LobeOfLight& lobe, const Laws& laws)
    : lobe_(lobe), is_fitted_(is_emitter(lobe.type) && lobe.lobe == Output::specular) {
  const std::vector<Case> cases = fresh_cases(lobe, is_fitted_, support, laws, witness.only_draws);
  if (cases.empty()) return;
  Question question = question_of("fresh", cases, lobe.lobe, static_cast<int>(cases.size()));
  question.most_pictures = 2;
  Testimony testimony = witness.ask(std::move(question));
  question_ = std::move(testimony.question);
  seen_ = std::move(testimony.observation);
  Pixels finite = question_.covered();
  std::erase_if(finite, [&](std::size_t pixel) { return !is_finite(seen_.value.at(pixel)); });
  truth_ = truth_of(question_, std::move(finite), laws);
}

double Confirmation::limit() const { return limit_of(is_fitted_); }

std::optional<double> Confirmation::gain() const {
  std::vector<double> ratios;
  for (const std::size_t pixel : truth_.judged) {
    const double truth = truth_.value[pixel].r;
    if (truth > 0.1 * truth_.scale[pixel].r) ratios.push_back(seen_.value[pixel].r / truth);
  }
  const double usual = median(ratios);
  if (!(usual > 0)) return std::nullopt;
  for (double& ratio : ratios) ratio = std::abs(ratio / usual - 1);
  const double spread = median(ratios);
  if (spread > limit()) return std::nullopt;
  return simplest_factor(usual, std::min(2 * spread, limit()));
}

std::optional<Flaw> Confirmation::why_not_finite() const {
  const Pixels pixels = pixels_not_finite(seen_.value);
  if (pixels.empty()) return std::nullopt;
  const double share = static_cast<double>(pixels.size()) / static_cast<double>(question_.covered().size());
  const Fault fault{fmt::format("is NaN or infinite in {} of the cases", as_percent(share)), case_at(pixels.front())};
  return Flaw{Flaw::Kind::not_finite, lobe_, share, fault};
}

std::optional<Flaw> Confirmation::why_off(double gain) const {
  if (truth_.judged.empty()) return std::nullopt;
  const Observation in_nits = scaled_by(seen_, 1 / gain);
  if (in_nits.noise) return why_biased(in_nits);
  const Values nits = best_allowed(question_, truth_, in_nits);
  const Metric& metric = is_fitted_ ? metric::summed : metric::worst;
  const FrameError error = metric.measure(truth_, nits);
  if (error.value <= limit()) return std::nullopt;

  // Area lights often keep the lobes that their tables were fitted to.
  Laws plain = truth_.laws;
  plain.diffuse = core_laws.diffuse;
  plain.masking = core_laws.masking;
  plain.energy = core_laws.energy;
  if (plain != truth_.laws && metric.measure(truth_of(question_, truth_.judged, plain), nits).value <= limit()) {
    return Flaw{Flaw::Kind::core_brdf, lobe_, error.value, {"follows the core's BRDF, unlike the other lights"}};
  }
  const std::string words = fmt::format("is {} off {}, and {} is allowed", as_percent(error.value),
                                        is_fitted_ ? "in sum" : "at worst" + where_off(nits), as_percent(limit()));
  return Flaw{is_fitted_ ? Flaw::Kind::off_in_sum : Flaw::Kind::off, lobe_, error.value, {words, case_at(error.pixel)}};
}

std::optional<Flaw> Confirmation::why_biased(const Observation& nits) const {
  const Bias bias = bias_of(question_, truth_, nits);
  if (bias.beyond_noise <= limit()) return std::nullopt;
  const std::string words = fmt::format("is {} off, which is more than its noise", as_percent(bias.share));
  return Flaw{Flaw::Kind::off_in_sum, lobe_, bias.share, {words, case_at(bias.pixel)}};
}

// A sharp highlight is where clamps and short floats show, and `roughness` in [supports] can leave it out.
std::string Confirmation::where_off(const Values& nits) const {
  double roughest = 0;
  for (const std::size_t pixel : truth_.judged) {
    const bool is_off = largest_channel(relative_error(truth_, pixel, nits[pixel])) > limit();
    if (is_off) roughest = std::max(roughest, question_.surfaces[pixel].roughness);
  }
  if (lobe_.lobe == Output::diffuse || roughest > 0.3) return "";
  return fmt::format(" (no case with a roughness over {:.2f} is off)", std::ceil(100 * roughest) / 100);
}

}  // namespace lux::identification
