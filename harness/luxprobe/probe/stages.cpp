#include "luxprobe/probe/stages.h"

#include <fmt/core.h>

#include <algorithm>

#include "luxprobe/budget/declared.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/model/occluders.h"
#include "luxprobe/probe/own_brdf.h"

namespace lux {
namespace {

std::string_view in_words(Ability ability) {
  switch (ability) {
    case Ability::other_models:
      return "the sampled and wrap models";
    case Ability::other_lobes:
      return "lobes other than GGX";
    case Ability::whole_materials:
      return "whole materials, unless a shader defines lux_material_color";
    case Ability::classic_materials:
      return "Phong and unlit materials";
    case Ability::multiple_scattering:
      return "materials with multiple scattering";
    case Ability::fog:
      return "fog";
    case Ability::distance_field:
      return "a distance field";
    case Ability::compute_stage:
      return "the compute stage";
    case Ability::views_from_below:
      return "views from below the surface";
    case Ability::inside_emitters:
      return "the value inside an emitter";
    case Ability::undeclared_environments:
      return "environments, unless a shader defines lux_shade_environment or supports.lights lists them";
    case Ability::undeclared_shadows:
      return "shadows, unless an engine's budgets declare them";
    case Ability::undeclared_luminaires:
      return "images and profiles, unless the budgets list them under supports.luminaires";
    case Ability::type_b_profiles:
      return "profiles of type B";
    case Ability::own_rasteriser:
      return "the rasteriser's surfaces";
    case Ability::host_library:
      break;
  }
  return "luxprobe's own host library";
}

std::optional<Ability> ability_for(Route route) {
  switch (route) {
    case Route::compute_stage:
      return Ability::compute_stage;
    case Route::distance_field:
      return Ability::distance_field;
    case Route::whole_material:
      return Ability::whole_materials;
    case Route::fog:
      return Ability::fog;
    case Route::direct:
      break;
  }
  return std::nullopt;
}

// Engines put their least n.v anywhere up to here.
bool is_seen_from_below(const Surface& surface) {
  return glm::dot(glm::normalize(surface.normal), glm::normalize(surface.view)) < 1e-4;
}

// The other pixels need only be finite and not negative.
Truth judging_what_counts(Truth truth, const Question& question, const Observation& observation, const Source& source) {
  const bool any_view = source.can(Ability::views_from_below);
  std::erase_if(truth.judged, [&](std::size_t pixel) {
    return (!any_view && is_seen_from_below(question.surfaces[pixel])) ||
           (observation.allowance && !observation.allowance->counts[pixel]) ||
           (observation.sample && !std::ranges::binary_search(*observation.sample, pixel));
  });
  return truth;
}

// A change of under a tenth of the tightest tolerance leaves a probe's closed forms standing.
bool departs_from_the_core(const Truth& truth, const Question& standard_question) {
  constexpr double negligible_change = 1e-5;
  const Truth standard = truth_of(standard_question, truth.judged);
  return !std::ranges::all_of(truth.judged, [&](std::size_t pixel) {
    const Rgb change = glm::abs(truth.value[pixel] - standard.value[pixel]);
    return glm::all(glm::lessThanEqual(change, negligible_change * truth.scale[pixel]));
  });
}

Truth truth_for(const Question& question, const Observation& observation, const ProbeSettings& settings) {
  const Laws& laws = settings.budgets.conventions.laws;
  if (observation.sample) return truth_of(question, *observation.sample, laws);
  // An allowance follows the truth's slope, from one pixel to the next.
  const bool everywhere = settings.full_reference || observation.allowance;
  return truth_on_grid(question, everywhere ? 1 : settings.stride.value_or(affordable_stride(question)), laws);
}

Frame absent_frame(const Question& question, const Absence& absence) {
  return {question, unknown_truth(question), no_observation(question, absence)};
}

}  // namespace

void require_ability(const Source& source, Ability ability) {
  if (source.can(ability)) return;
  throw Unavailable({Status::skip, fmt::format("only the core is held to {}", in_words(ability)), false});
}

void require_answerable(const Question& question, const Source& source, const Support& support) {
  if (const std::optional<Ability> ability = ability_for(question.route)) require_ability(source, *ability);
  if (std::ranges::any_of(question.lights, [](const Light& light) { return light.model != Model::physical; })) {
    require_ability(source, Ability::other_models);
  }
  const bool has_environment = std::ranges::count(question.lights, LightType::environment, &Light::type) > 0;
  if (!support.lights && has_environment) {
    require_ability(source, Ability::undeclared_environments);
  }
  const auto casts_shadows = [](const Light& light) { return light.occluders || is_wide_sun(light); };
  if (!support.shadows && std::ranges::any_of(question.lights, casts_shadows)) {
    require_ability(source, Ability::undeclared_shadows);
  }
  const auto is_undeclared = [&](const Light& light) {
    return is_luminaire(light) && !support.luminaires.contains(is_textured(light) ? "image" : "profile");
  };
  if (std::ranges::any_of(question.lights, is_undeclared)) require_ability(source, Ability::undeclared_luminaires);
  if (question.route == Route::whole_material) {
    for (const Object& object : question.scene.value().objects) {
      if (object.material.shading != Shading::metallic_roughness) require_ability(source, Ability::classic_materials);
      // Whatever lights by an environment is held to a white furnace.
      if (object.material.multiple_scattering && !has_environment)
        require_ability(source, Ability::multiple_scattering);
      if (auto reason = why_unsupported(object.material, support)) throw Unavailable({Status::skip, *reason});
    }
  } else if (std::ranges::any_of(question.surfaces, [](const Surface& surface) { return surface.lobe != Lobe::ggx; })) {
    require_ability(source, Ability::other_lobes);
  }
  const auto lights_of_scene = question.scene ? std::span(question.lights) : std::span<const Light>();
  if (auto reason = why_unsupported(lights_of_scene, question.output, support)) {
    throw Unavailable({Status::skip, *reason});
  }
  // The core's ambient light has no highlight, but many an engine's lights metals, as a uniform sky does.
  const auto ambient = std::ranges::count(question.lights, LightType::ambient, &Light::type);
  if (question.output == Output::specular && support.inputs == std::set<std::string>{"frames"} && ambient > 0 &&
      (question.scene || ambient == std::ssize(question.lights))) {
    throw Unavailable({Status::skip, "an engine's ambient light may have a highlight", false});
  }
}

Frame frame_for(Question question, Source& source, const ProbeSettings& settings) {
  const Conventions& conventions = settings.budgets.conventions;
  require_answerable(question, source, settings.budgets.support);
  const Question standard = source.drawable_cases(supported_part(std::move(question), settings.budgets.support));
  Question asked = with_declared_lights(standard, conventions);

  std::optional<OwnBrdf> own_brdf;
  if (conventions.self_consistent && asked.route == Route::direct) {
    own_brdf = ask_for_own_brdf(asked, source, conventions.laws);
  }
  Observation observation = source.observe(asked);
  if (observation.absence) return absent_frame(asked, *observation.absence);
  if (own_brdf && own_brdf->answers.absence) return absent_frame(asked, *own_brdf->answers.absence);

  Truth truth = truth_for(asked, observation, settings);
  const bool follows_conventions = conventions.laws != core_laws && departs_from_the_core(truth, standard);
  if (own_brdf) truth = truth_by_own_brdf(asked, *own_brdf, truth);
  truth.follows_conventions = follows_conventions;
  truth = judging_what_counts(std::move(truth), asked, observation, source);

  if (!can_show_a_fault(asked, truth, observation)) {
    return absent_frame(asked, {Status::missing, asked.name + " is too clipped or too dark to judge; follow its "
                                                              "png_exposure, or write float EXR"});
  }
  return {std::move(asked), std::move(truth), std::move(observation)};
}

Frame with_whole_truth(const Frame& frame, const Source& source) {
  Truth truth = truth_on_grid(frame, 1, frame.truth.laws);
  truth.follows_conventions = frame.truth.follows_conventions;
  return {frame, judging_what_counts(std::move(truth), frame, frame.observation, source), frame.observation};
}

}  // namespace lux
