#include "luxprobe/identify/parts.h"

#include <algorithm>

#include "luxprobe/identify/fitting.h"
#include "luxprobe/identify/sky_trials.h"
#include "luxprobe/identify/trials.h"

namespace lux::identification {
namespace {

using Parts = std::vector<LawPart>;

// The lights that show a lobe most plainly come first.
constexpr LightType brdf_lights[] = {LightType::directional, LightType::point,  LightType::spot, LightType::rect,
                                     LightType::disk,        LightType::sphere, LightType::tube};
constexpr LightType punctual_lights[] = {LightType::point, LightType::spot};
constexpr std::span emitter_lights = std::span(brdf_lights).subspan<3>();

std::ptrdiff_t found_count(const Findings& findings) {
  return std::ranges::count_if(findings.parts, [](const auto& part) { return part.second.found; });
}

// Decides `parts`. Any `helpers` are searched with them, and then forgotten.
void settle(const Evidence& evidence, const Parts& parts, Findings& findings, const Parts& helpers = {}) {
  Parts searched = parts;
  searched.insert(searched.end(), helpers.begin(), helpers.end());
  const Fit best = fit(evidence, findings.laws, searched);
  for (const LawPart part : parts) {
    PartFinding finding{part, best.found, describe(best.laws, part), best.miss.judged};
    const auto rival =
        std::ranges::find_if(best.rivals, [&](const Laws& other) { return describe(other, part) != finding.words; });
    if (rival != best.rivals.end()) {
      finding.found = false;
      finding.rival = describe(*rival, part);
    }
    findings.parts[part] = finding;
    if (finding.found) findings.laws = with_part_of(findings.laws, best.laws, part);
  }
}

class PartFinder {
 public:
  PartFinder(const Witness& witness, const Support& support, const std::set<LobeOfLight>& answered)
      : witness_(witness), support_(support), answered_(answered) {}

  Findings find() const {
    Findings findings = with_brdf({});
    findings = with_falloff_and_cone(findings);
    find_emitters(findings);
    if (has_environments(support_)) find_sky(findings);
    return findings;
  }

 private:
  std::optional<LobeOfLight> first_answered(std::span<const LightType> types,
                                            const std::vector<Output>& lobes = {Output::diffuse,
                                                                                Output::specular}) const {
    for (const Output lobe : lobes) {
      for (const LightType type : types) {
        if (answered_.contains({type, lobe})) return LobeOfLight{type, lobe};
      }
    }
    return std::nullopt;
  }

  Evidence ask(const Trial& trial, Output lobe, bool is_fitted = false) const {
    Evidence evidence = gather(witness_, support_, trial, lobe);
    evidence.is_fitted = is_fitted;
    return evidence;
  }

  Evidence ask(Trial (*trial)(const Lamp&), const LobeOfLight& of) const {
    return ask(trial(Lamp(of.type, support_)), of.lobe);
  }

  Findings with_highlight(const Lamp& lamp, bool is_fitted, Findings findings) const {
    const auto highlights = [&](const Trial& trial) { return ask(trial, Output::specular, is_fitted); };
    settle(highlights(energy_trial(lamp)), {LawPart::energy}, findings, {LawPart::masking});
    const Trial masking =
        witness_.only_draws ? drawn_masking_trial(lamp) : masking_trial(lamp, findings.lacks(LawPart::energy));
    settle(highlights(masking), {LawPart::masking}, findings);

    // Unknown masking or energy matters little on a smooth surface, so then only those are asked about.
    const double roughest = findings.lacks(LawPart::energy) || findings.lacks(LawPart::masking) ? 0.22 : 0.6;
    Findings with_roughness = findings;
    Evidence smooth = highlights(roughness_trial(lamp, witness_.only_draws ? 0.6 : roughest, Output::specular));
    for (std::vector<Reading>& series : smooth.series) {
      std::erase_if(
          series, [&](const Reading& each) { return witness_.only_draws && each.asked.surface.roughness > roughest; });
    }
    settle(smooth, {LawPart::roughness}, with_roughness);
    if (with_roughness.laws.least_roughness < roughest || support_.roughness) findings = with_roughness;

    settle(highlights(fresnel_trial(lamp)), {LawPart::fresnel}, findings);
    settle(highlights(f90_trial(lamp)), {LawPart::f90}, findings);
    return findings;
  }

  Findings with_highlight(LightType type, const Findings& before) const {
    if (!is_emitter(type)) return with_highlight(Lamp(type, support_), false, before);
    if (witness_.only_draws) return with_highlight(Lamp(type, support_), true, before);
    // A speck of an emitter shows the lobe as exactly as a point does, if the shader can resolve it.
    const Findings of_speck = with_highlight(Lamp(type, support_, 1e-5), false, before);
    if (found_count(of_speck) == std::ssize(of_speck.parts)) return of_speck;
    const Findings of_fit = with_highlight(Lamp(type, support_), true, before);
    return found_count(of_fit) > found_count(of_speck) ? of_fit : of_speck;
  }

  Findings with_brdf(Findings findings) const {
    const std::optional<LobeOfLight> highlight = first_answered(brdf_lights, {Output::specular});
    if (highlight) findings = with_highlight(highlight->type, findings);
    const std::optional<LobeOfLight> matte = first_answered(brdf_lights, {Output::diffuse});
    if (!matte) return findings;
    const Lamp lamp(matte->type, support_);
    const Evidence diffuse = ask(diffuse_trial(lamp), Output::diffuse);
    settle(diffuse, {LawPart::diffuse}, findings, highlight ? Parts() : Parts{LawPart::fresnel});
    if (highlight || witness_.only_draws) return findings;

    // With no highlight to show them, the diffuse lobe shows the parts that it depends on.
    const DiffuseLaw law = findings.laws.diffuse;
    if (law == DiffuseLaw::less_fresnel_vh || law == DiffuseLaw::less_fresnel_nv) {
      settle(diffuse, {LawPart::fresnel}, findings);
      settle(ask(f90_trial(lamp), Output::diffuse), {LawPart::f90}, findings);
    } else if (law != DiffuseLaw::lambert && law != DiffuseLaw::less_f0) {
      settle(ask(roughness_trial(lamp, 0.6, Output::diffuse), Output::diffuse), {LawPart::roughness}, findings);
    }
    return findings;
  }

  Findings with_falloff_and_cone(const Findings& before) const {
    const std::optional<LobeOfLight> punctual = first_answered(punctual_lights);
    if (!punctual) return before;
    const bool drawn = witness_.only_draws;
    std::vector<std::pair<LawPart, Evidence>> evidence{
        {LawPart::distance, ask(drawn ? drawn_distance_trial : distance_trial, *punctual)},
        {LawPart::window, ask(drawn ? drawn_window_trial : window_trial, *punctual)}};
    if (const auto spot = first_answered(std::array{LightType::spot}))
      evidence.emplace_back(LawPart::cone, ask(drawn ? drawn_cone_trial : cone_trial, *spot));
    const auto under = [&](std::optional<Falloff> falloff) {
      Findings findings = before;
      findings.laws.falloff = falloff;
      for (const auto& [part, of_part] : evidence) settle(of_part, {part}, findings);
      if (findings.lacks(LawPart::distance) && evidence.front().second.is_noisy) {
        // Within noise, a wrong window can make up for the wrong law of distance.
        findings.parts.at(LawPart::window).found = false;
        findings.laws.window = before.laws.window;
      }
      return findings;
    };

    // If one word says both its window and its distance law, that is declared. A shader that reads `falloff` but has
    // only some of them is handed the first.
    const Findings for_any = under(std::nullopt);
    const Laws& laws = for_any.laws;
    for (const Falloff falloff : {Falloff::windowed, Falloff::gltf, Falloff::classic}) {
      const Laws named = spelt_out({.falloff = falloff});
      if (laws.window == named.window && laws.distance == named.distance) return under(falloff);
    }
    if (std::ranges::none_of(evidence, [&](const auto& part) { return for_any.lacks(part.first); })) return for_any;
    // What noise hides is no sign of a falloff that is not read.
    if (std::ranges::any_of(evidence, [](const auto& part) { return part.second.is_noisy; })) return for_any;
    const Findings for_windowed = under(Falloff::windowed);
    return found_count(for_windowed) > found_count(for_any) ? for_windowed : for_any;
  }

  void find_emitters(Findings& findings) const {
    if (const auto tube = first_answered(std::array{LightType::tube})) {
      const Trial trial = tube_trial(Lamp(tube->type, support_));
      settle(ask(trial, tube->lobe, tube->lobe == Output::specular), {LawPart::tube}, findings);
    }
    const std::optional<LobeOfLight> emitter = first_answered(emitter_lights);
    if (!emitter || support_.without.contains("emitter_range")) return;
    // Off to one side, even a flat emitter's centre is farther than its nearest point.
    Trial trial = window_trial(Lamp(emitter->type, support_));
    for (Case& one : trial.series.front()) one.light.position.x += 0.5 * one.light.position.z;
    if (witness_.only_draws) trial = drawn_window_trial(Lamp(emitter->type, support_));
    settle(ask(trial, emitter->lobe), {LawPart::emitter_window, LawPart::emitter_range}, findings);
  }

  void find_sky(Findings& findings) const {
    for (const auto& [lobe, part] :
         {std::pair(Output::diffuse, LawPart::sky_diffuse), {Output::specular, LawPart::sky_lobe}}) {
      if (!support_.has_lobe(lobe)) continue;
      const Evidence evidence = ask(sky_trial(lobe), lobe, true);
      if (!evidence.series.empty()) settle(evidence, {part}, findings);
    }
  }

  const Witness& witness_;
  const Support& support_;
  const std::set<LobeOfLight>& answered_;
};

}  // namespace

Findings find_parts(const Witness& witness, const Support& support, const std::set<LobeOfLight>& answered) {
  return PartFinder(witness, support, answered).find();
}

}  // namespace lux::identification
