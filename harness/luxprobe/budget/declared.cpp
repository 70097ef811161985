#include "luxprobe/budget/declared.h"

#include <fmt/core.h>

#include "luxprobe/judge/source.h"
#include "luxprobe/lights/names.h"

namespace lux {

std::optional<std::string> why_unsupported(std::span<const Light> lights_of_scene, Output output,
                                           const Support& support) {
  if (!support.has_lobe(output)) return fmt::format("the budgets leave out the {} lobe", lobe_name(output));
  if (support.max_lights && std::ssize(lights_of_scene) > *support.max_lights) {
    return fmt::format("the budgets allow {} lights, and this takes {}", *support.max_lights, lights_of_scene.size());
  }
  for (const Light& light : lights_of_scene) {
    if (auto reason = why_unsupported(light, support)) return reason;
  }
  return std::nullopt;
}

Question supported_part(Question question, const Support& support) {
  std::optional<std::string> first_reason;
  for (const std::size_t pixel : question.covered()) {
    for (const Light& light : question.lights_at(pixel)) {
      std::optional<std::string> reason = why_unsupported(light, question.surfaces[pixel], support);
      if (!reason) continue;
      question.objects[pixel] = no_object;
      if (!first_reason) first_reason = std::move(reason);
      break;
    }
  }
  if (!first_reason) return question;
  if (question.covered().empty()) throw Unavailable({Status::skip, *first_reason});
  question.lacks_cases = true;
  return question;
}

Support with_environments(Support support) {
  if (support.lights) support.lights->emplace(name_of(LightType::environment));
  return support;
}

Light as_handed_out(Light light, const Laws& laws) {
  if (is_punctual(light.type)) light.falloff = laws.falloff.value_or(light.falloff);
  if (light.type == LightType::spot && laws.cone && laws.cone != ConeProfile::rim)
    light.cone = static_cast<Cone>(*laws.cone);
  return light;
}

Question with_declared_lights(Question question, const Conventions& conventions) {
  for (Light& light : question.lights) light = as_handed_out(std::move(light), conventions.laws);
  return question;
}

}  // namespace lux
