#include "luxprobe/identify/presence.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/identify/sky_trials.h"
#include "luxprobe/identify/trials.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/tolerance.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/reference/reference.h"

namespace lux::identification {
namespace {

// Whether three answers in four are within a factor of two of one multiple of the truth.
bool follows_the_light(const Evidence& evidence) {
  std::vector<double> ratios;
  for (const std::vector<Reading>& series : evidence.series) {
    for (const auto& [asked, seen, doubt, noise] : series) {
      const Lighting truth = reference::evaluate(asked.light, asked.surface, {.relative_error = 1e-2}).value;
      ratios.push_back(seen.g / output_of(truth, evidence.lobe).g);
    }
  }
  const double usual = median(ratios);
  const auto near = std::ranges::count_if(ratios, [&](double ratio) { return ratio > usual / 2 && ratio < 2 * usual; });
  return near > 0 && 4 * near >= 3 * std::ssize(ratios);
}

std::vector<Case> cases_in(const Trial& trial) {
  std::vector<Case> cases;
  for (const std::vector<Case>& series : trial.series) cases.insert(cases.end(), series.begin(), series.end());
  return cases;
}

Values answers_to(const Witness& witness, const std::vector<Case>& cases, Output lobe) {
  return witness.ask(question_of("presence", cases, lobe, static_cast<int>(cases.size()))).observation.value;
}

// A NaN is an answer, and a wrong one.
bool gives_anything(const Witness& witness, const Trial& trial, Output lobe) {
  return std::ranges::any_of(answers_to(witness, cases_in(trial), lobe),
                             [](const Rgb& nits) { return nits != Rgb(0); });
}

// Whether these cases get the very answers that a light of the other type, packed from the same numbers, does.
bool are_taken_for(const Witness& witness, std::vector<Case> cases, LightType other, Output lobe) {
  const Values answers = answers_to(witness, cases, lobe);
  for (auto& [light, surface] : cases) {
    if (!is_placed(light.type)) light.position = Vec3(0);
    light.range = light.range.value_or(gpu::LUX_NO_RANGE);
    light.type = other;
  }
  return difference(answers, answers_to(witness, cases, lobe)) <= tolerance::arithmetic.relative;
}

// An engine that lacks a type gives it no light, or lets it fall through to the code of a point or a sun.
class Census {
 public:
  explicit Census(const Witness& witness) : witness_(witness), answered_(answered_lobes(witness, {})) {}

  bool has(const LobeOfLight& each) const {
    if (!gives_anything(witness_, presence_trial(each.type, {}), each.lobe)) return false;
    // A spot that shines as a point has lost its cone, unless the shader tells no type from another.
    if (each.type == LightType::spot && answered_.contains(each)) return !takes_all_for_points(each.lobe);
    return answered_.contains(each) ||
           !(is_taken_for(each, LightType::point) || is_taken_for(each, LightType::directional));
  }

 private:
  bool is_taken_for(const LobeOfLight& each, LightType other) const {
    const Trial trial =
        each.type == LightType::spot ? cone_feature_trial(Lamp(each.type, {})) : presence_trial(each.type, {});
    return each.type != other && answered_.contains({other, each.lobe}) &&
           are_taken_for(witness_, cases_in(trial), other, each.lobe);
  }

  bool takes_all_for_points(Output lobe) const {
    return std::ranges::all_of(light_types, [&](LightType type) {
      return type == LightType::point || is_taken_for({type, lobe}, LightType::point);
    });
  }

  const Witness& witness_;
  std::set<LobeOfLight> answered_;
};

// What the second case of a pair gives, beside the first.
enum class Showing { dark, not_finite, alike, unlike };

Showing showing_of(const Witness& witness, const Trial& pair, Output lobe) {
  const Values answers = answers_to(witness, cases_in(pair), lobe);
  const double plain = answers.front().g;
  const double special = answers.back().g;
  if (!std::isfinite(special)) return Showing::not_finite;
  if (std::abs(special) <= tolerance::arithmetic.relative * std::abs(plain)) return Showing::dark;
  return special > plain / 2 && special < 2 * plain ? Showing::alike : Showing::unlike;
}

}  // namespace

std::set<LobeOfLight> promised_by(const Support& support) {
  std::set<LobeOfLight> promised;
  for (const LightType type : light_types) {
    if (!support.has_light(type)) continue;
    for (const Output lobe : {Output::diffuse, Output::specular}) {
      if (support.has_lobe(lobe)) promised.insert({type, lobe});
    }
  }
  promised.erase({LightType::ambient, Output::specular});
  return promised;
}

bool has_anything_to_identify(const Support& support) {
  return !promised_by(support).empty() || has_environments(support);
}

std::set<LobeOfLight> answered_lobes(const Witness& witness, const Support& support) {
  std::set<LobeOfLight> answered = promised_by(support);
  std::erase_if(answered, [&](const LobeOfLight& each) {
    return !follows_the_light(gather(witness, support, presence_trial(each.type, support), each.lobe));
  });
  return answered;
}

Support proposed_support(const Witness& witness) {
  Support support{.lights = std::set<std::string>(), .lobes = std::set<std::string>()};
  if (witness.shades_environments) {
    support.lights->emplace(name_of(LightType::environment));
    for (const Output lobe : {Output::diffuse, Output::specular}) {
      if (gives_anything(witness, sky_trial(lobe), lobe)) support.lobes->insert(lobe_name(lobe));
    }
  }
  const Census census(witness);
  std::set<Showing> from_behind;
  std::set<Showing> with_no_size;
  for (const auto& [type, lobe] : promised_by({})) {
    if (!census.has({type, lobe})) continue;
    support.lights->emplace(name_of(type));
    support.lobes->insert(lobe_name(lobe));
    const Lamp lamp(type, {});
    if (is_flat(type)) from_behind.insert(showing_of(witness, two_sided_trial(lamp), lobe));
    if (is_emitter(type)) with_no_size.insert(showing_of(witness, zero_size_trial(lamp), lobe));
  }
  if (from_behind == std::set{Showing::dark}) support.without.insert("two_sided");
  // Each shape has its own code for this, and code that lacks it gives nothing or divides by the size.
  const bool one_lacks_it = with_no_size.contains(Showing::dark) || with_no_size.contains(Showing::not_finite);
  if (one_lacks_it && !with_no_size.contains(Showing::unlike)) support.without.insert("zero_size");
  return support;
}

}  // namespace lux::identification
