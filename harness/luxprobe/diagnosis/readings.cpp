#include "luxprobe/diagnosis/readings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "luxprobe/judge/scales.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/model/luminaire.h"

namespace lux::diagnosis {

std::string describe(const Subject& subject) {
  std::string words = subject.model == Model::physical ? "" : fmt::format("{} ", name_of(subject.model));
  words += subject.type ? name_of(*subject.type) : "many lights'";
  if (subject.luminaire && subject.type) words.insert(0, is_flat(*subject.type) ? "textured " : "profiled ");
  if (subject.route == Route::fog) return words + " fog";
  if (subject.route == Route::whole_material) return words + " materials";
  if (subject.output == Output::diffuse) return words + " diffuse";
  return subject.lobe == Lobe::ggx ? words + " highlights" : fmt::format("{} {}", words, name_of(subject.lobe));
}

Subject Reading::subject() const {
  const Light& light = lights.front();
  const bool is_picture = route == Route::fog || route == Route::whole_material;
  return {lights.size() == 1 ? std::optional(light.type) : std::nullopt,
          light.model,
          surface.lobe,
          output,
          is_picture ? route : Route::direct,
          std::ranges::any_of(lights, is_luminaire)};
}

Symptom Reading::symptom() const {
  if (std::isinf(error)) return Symptom::not_finite;
  if (most.r < 0 || most.g < 0 || most.b < 0) return Symptom::negative;
  return wrong() && measured == Rgb(0) ? Symptom::black : Symptom::other;
}

bool Reading::approximate() const {
  return std::ranges::any_of(lights, [&](const Light& light) {
    if (light.type == LightType::environment) return output == Output::specular && route != Route::whole_material;
    return is_emitter(light.type) && (light.model == Model::sampled || is_textured(light) ||
                                      (light.model == Model::physical && output == Output::specular));
  });
}

double Reading::distance_to(const Rgb& value) const {
  const Rgb nearest = glm::clamp(value, least, most);
  const Rgb gap = glm::abs(nearest - value) / glm::max(glm::max(scale, glm::abs(nearest)), 1e-300);
  return std::isfinite(glm::dot(gap + least, Rgb(1))) ? std::max({gap.r, gap.g, gap.b}) : INFINITY;
}

Reading reading_at(const Frame& frame, std::size_t pixel, bool trusted) {
  const auto nearest = [&](const Rgb& target) {
    return nearest_allowed(frame, frame.truth, frame.observation, pixel, target);
  };
  constexpr double vast = 1e300;
  const Rgb best = nearest(frame.reference[pixel]);
  const bool is_possible = std::isfinite(glm::dot(best, Rgb(1)));
  Reading reading{.lights = frame.lights_at(pixel),
                  .surface = frame.surfaces[pixel],
                  .output = frame.output,
                  .route = frame.route,
                  .measured = frame.rendered[pixel],
                  .least = is_possible ? glm::min(nearest(Rgb(0)), best) : best,
                  .most = is_possible ? nearest(Rgb(vast)) : best,
                  .expected = frame.reference[pixel],
                  .scale = frame.truth.scale[pixel],
                  .has_truth = trusted && std::ranges::binary_search(frame.judged(), pixel),
                  .replayable = frame.truth.origin == Truth::Origin::lights,
                  .metallic = frame.route == Route::whole_material ? material_at(frame, pixel).metallic : 0};
  if (reading.has_truth && reading.approximate() && reading.lights.size() == 1) {
    const reference::Request facing_alone{.diffuse = false, .specular = false, .laws = frame.truth.laws};
    const Rgb facing = reference::evaluate(reading.lights.front(), reading.surface, facing_alone).facing;
    reading.scale = scale_of_fitted_case(reading.scale, frame.truth.brdf_gain * facing);
  }
  reading.error = !is_possible ? INFINITY : reading.has_truth ? reading.distance_to(reading.expected) : 0;
  return reading;
}

Readings wrong_ones(const Readings& readings) {
  Readings wrong;
  std::ranges::copy_if(readings, std::back_inserter(wrong), &Reading::wrong);
  return wrong;
}

double median_of(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

}  // namespace lux::diagnosis
