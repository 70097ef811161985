#include "luxprobe/identify/identify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "luxprobe/base/error.h"
#include "luxprobe/identify/confirmation.h"
#include "luxprobe/identify/fitting.h"
#include "luxprobe/identify/parts.h"
#include "luxprobe/lights/names.h"

namespace lux {
namespace identification {
namespace {

// Whether a part that this lobe of this light depends on follows no entry.
bool is_unaccounted(const LobeOfLight& lobe, const Findings& findings) {
  using enum LawPart;
  const auto lacks = [&](std::initializer_list<LawPart> parts) {
    return std::ranges::any_of(parts, [&](LawPart part) { return findings.lacks(part); });
  };
  if (lobe.type == LightType::ambient) return false;
  if (is_punctual(lobe.type) && lacks({window, distance})) return true;
  if (is_emitter(lobe.type) && lacks({emitter_window, emitter_range})) return true;
  if ((lobe.type == LightType::spot && lacks({cone})) || (lobe.type == LightType::tube && lacks({tube}))) return true;
  if (lobe.lobe == Output::specular) return lacks({masking, fresnel, f90, energy, roughness});
  return lacks({diffuse}) || (findings.laws.diffuse != DiffuseLaw::lambert && lacks({fresnel, f90, roughness}));
}

struct Gain {
  LobeOfLight lobe;
  double value;
  double limit;

  bool is_near(double other) const { return std::abs(value / other - 1) <= limit; }
};

// The gain that most lobes have, of those that are known most exactly; of two such, the one that is nearer to 1.
std::optional<double> common_gain(const std::vector<Gain>& gains) {
  const auto merit = [&](const Gain& gain) {
    const auto alike = std::ranges::count_if(gains, [&](const Gain& other) { return other.is_near(gain.value); });
    return std::tuple(-gain.limit, alike, -std::abs(std::log(gain.value)));
  };
  if (gains.empty()) return std::nullopt;
  return std::ranges::max_element(gains, {}, merit)->value;
}

double& factor_in(Laws& laws, const LobeOfLight& lobe) {
  LobeFactors& factors = laws.factors_of(lobe.type);
  return lobe.lobe == Output::diffuse ? factors.diffuse : factors.specular;
}

// What is left of each gain. One that a lobe has under every light is given to the lights that went unjudged too.
Laws factors_of(const std::vector<Gain>& gains, double scale, double doubt) {
  Laws laws;
  for (const Output lobe : {Output::diffuse, Output::specular}) {
    std::set<double> factors;
    for (const Gain& gain : gains) {
      if (gain.lobe.lobe != lobe) continue;
      const double factor = gain.is_near(scale) ? 1 : simplest_factor(gain.value / scale, doubt);
      factors.insert(factor_in(laws, gain.lobe) = factor);
    }
    for (const LightType type : all_light_types) {
      if (factors.size() == 1) factor_in(laws, {type, lobe}) = *factors.begin();
    }
  }
  return laws;
}

std::vector<Fault> pooled(const std::vector<Flaw>& flaws) {
  std::map<std::pair<Flaw::Kind, Output>, std::vector<Flaw>> by_kind;
  for (const Flaw& flaw : flaws) by_kind[{flaw.kind, flaw.lobe.lobe}].push_back(flaw);
  std::vector<Fault> faults;
  for (const auto& [kind, alike] : by_kind) {
    std::vector<std::string_view> lights;
    for (const Flaw& flaw : alike) lights.push_back(name_of(flaw.lobe.type));
    Fault& fault = faults.emplace_back(std::ranges::max_element(alike, {}, &Flaw::size)->fault);
    fault.words = fmt::format("{} {} {}", fmt::join(lights, ", "), lobe_name(kind.second), fault.words);
  }
  return faults;
}

// Finds the scale, and holds every lobe whose parts are all known to them.
void confirm(const Witness& witness, const std::set<LobeOfLight>& answered, const Findings& findings,
             const Conventions& declared, Identification& result) {
  std::map<LobeOfLight, Confirmation> confirmations;
  std::vector<Gain> gains;
  std::vector<Flaw> flaws;
  for (const LobeOfLight& lobe : promised_by(result.support)) {
    const Confirmation confirmation(witness, result.support, lobe, findings.laws);
    if (!answered.contains(lobe)) {
      flaws.push_back({Flaw::Kind::unanswered, lobe, 1, {"is black, or nothing like the light of such a source"}});
      continue;
    }
    if (const std::optional<Flaw> flaw = confirmation.why_not_finite()) flaws.push_back(*flaw);
    if (is_unaccounted(lobe, findings)) continue;
    if (const std::optional<double> gain = confirmation.gain()) gains.push_back({lobe, *gain, confirmation.limit()});
    confirmations.emplace(lobe, confirmation);
  }
  result.scale = common_gain(gains).value_or(declared.scale);

  Laws factors = factors_of(gains, result.scale, witness.only_draws ? limit_of(false) / 2 : 0);
  for (const auto& [lobe, confirmation] : confirmations) {
    if (const std::optional<Flaw> flaw = confirmation.why_off(result.scale * factor_in(factors, lobe)))
      flaws.push_back(*flaw);
  }
  result.faults = pooled(flaws);
  if (factors != core_laws) {
    result.faults.push_back(
        {fmt::format("{}: a factor on some of the light is most likely a mistake. If it is meant, declare factors = {}",
                     describe(factors), declarations_of(factors).front().value)});
  }
  // Factors are for a user to declare. Theirs stay, with the scale that they go with, for as long as they are right.
  Laws theirs{.factors = declared.laws.factors};
  const auto holds = [&](const Gain& gain) { return gain.is_near(declared.scale * factor_in(theirs, gain.lobe)); };
  if (theirs != core_laws && std::ranges::all_of(gains, holds)) {
    result.laws.factors = theirs.factors;
    result.scale = declared.scale;
  }
}

// A declaration stays unless its part was found.
Laws with_what_is_not_found(const Findings& findings, const Laws& declared) {
  const auto is_found = [&](LawPart part) { return findings.parts.contains(part) && !findings.lacks(part); };
  Laws laws = findings.laws;
  for (int i = 0; i <= static_cast<int>(LawPart::roughness); ++i) {
    if (const auto part = static_cast<LawPart>(i); !is_found(part)) laws = with_part_of(laws, declared, part);
  }
  if (!laws.falloff && !(is_found(LawPart::window) && is_found(LawPart::distance))) laws.falloff = declared.falloff;
  return laws;
}

Identification identify_within(const Witness& witness, const Support& support, const Conventions& declared) {
  const std::set<LobeOfLight> answered = answered_lobes(witness, support);
  const Findings findings = find_parts(witness, support, witness.only_draws ? promised_by(support) : answered);
  Identification result{.support = support, .laws = with_what_is_not_found(findings, declared.laws)};
  for (const auto& [part, finding] : findings.parts) result.parts.push_back(finding);
  confirm(witness, answered, findings, declared, result);
  return result;
}

}  // namespace
}  // namespace identification

bool Identification::is_whole() const { return faults.empty() && std::ranges::all_of(parts, &PartFinding::found); }

std::string as_percent(double share) {
  return share < 1 ? fmt::format("{:.3g}%", 100 * share) : fmt::format("{:.0f}%", 100 * share);
}

Identification identify(const Answerer& answerer, const std::optional<Support>& support, const Conventions& declared,
                        bool shades_environments) {
  const auto ask = [&](Question question) {
    Values values;
    for (const Lighting& answer : answerer(cases_of(question))) values.push_back(output_of(answer, question.output));
    return identification::Testimony{std::move(question), {std::move(values)}};
  };
  return identify(identification::Witness{.ask = ask, .shades_environments = shades_environments}, support, declared);
}

Identification identify(const identification::Witness& witness, const std::optional<Support>& support,
                        const Conventions& declared) {
  const Support supported = support ? *support : identification::proposed_support(witness);
  if (!identification::has_anything_to_identify(supported)) {
    if (support) fail("the budgets support no light and lobe, so there is nothing to identify");
    return {.laws = declared.laws,
            .scale = declared.scale,
            .faults = {{"no answer is anything like the light of its source"}}};
  }
  return identification::identify_within(witness, supported, declared);
}

}  // namespace lux
