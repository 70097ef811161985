#include "luxprobe/identify/presence.h"

#include <algorithm>

#include "luxprobe/identify/sky_trials.h"
#include "luxprobe/identify/trials.h"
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

// Whether the second case of a pair gives light like the first.
bool shines_in_both(const Witness& witness, const Trial& pair, Output lobe) {
  const Evidence evidence = gather(witness, {}, pair, lobe);
  if (evidence.series.empty() || evidence.series.front().size() < 2) return false;
  const std::vector<Reading>& readings = evidence.series.front();
  return readings[1].seen.g > readings[0].seen.g / 2 && readings[1].seen.g < readings[0].seen.g * 2;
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
      if (follows_the_light(gather(witness, {}, sky_trial(lobe), lobe))) support.lobes->insert(lobe_name(lobe));
    }
  }
  for (const auto& [type, lobe] : answered_lobes(witness, {})) {
    const Lamp lamp(type, {});
    // A shader that knows no spots takes them for points.
    if (type == LightType::spot && shines_in_both(witness, cone_feature_trial(lamp), lobe)) continue;
    support.lights->emplace(name_of(type));
    support.lobes->insert(lobe_name(lobe));
    if (is_flat(type) && !shines_in_both(witness, two_sided_trial(lamp), lobe)) support.without.insert("two_sided");
    if (is_emitter(type) && !shines_in_both(witness, zero_size_trial(lamp), lobe)) support.without.insert("zero_size");
  }
  return support;
}

}  // namespace lux::identification
