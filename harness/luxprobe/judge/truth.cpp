#include "luxprobe/judge/truth.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/parallel.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/scales.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/fog.h"
#include "luxprobe/reference/material.h"

namespace lux {
namespace {

reference::Glow whole_material_at(const Question& question, std::size_t pixel, const Laws& laws) {
  const Surface& surface = question.surfaces[pixel];
  const Material& material = material_at(question, pixel);
  const reference::Estimate lit =
      reference::evaluate(question.lights, surface, material, {.relative_error = 1e-4, .laws = laws});
  return {lit.value.diffuse + lit.value.specular + reference::emitted(surface, material),
          lit.error.diffuse + lit.error.specular};
}

reference::Glow fog_at(const Question& question, std::size_t pixel) {
  return reference::fog_glow(question.lights.front(), question.fog, question.scene.value().camera.position,
                             question.surfaces[pixel].position);
}

// Of the routes whose pixels hold more than one lobe of one surface.
Truth truth_of_picture(const Question& question, Pixels pixels, const Laws& laws) {
  Truth truth = unknown_truth(question);
  parallel_for(pixels.size(), [&](std::size_t i) {
    const reference::Glow light =
        question.route == Route::fog ? fog_at(question, pixels[i]) : whole_material_at(question, pixels[i], laws);
    truth.value[pixels[i]] = light.value;
    truth.error[pixels[i]] = light.error;
  });
  truth.scale = scales_of_picture(truth.value, pixels);
  truth.judged = std::move(pixels);
  truth.origin = Truth::Origin::other;
  truth.laws = laws;
  return truth;
}

}  // namespace

Truth unknown_truth(const Question& question) {
  const Values black(question.size(), Rgb(0));
  return {.value = black, .error = black, .scale = black};
}

Truth truth_of(const Question& question, Pixels pixels, const Laws& laws) {
  if (question.route == Route::whole_material || question.route == Route::fog) {
    return truth_of_picture(question, std::move(pixels), laws);
  }
  const bool specular = question.output == Output::specular;
  // A hundredth of the limit for diffuse light, and a tenth of the tightest limit for a highlight. Under a map of the
  // sky, those limits are at least three and five times as wide.
  const auto is_map = [](const Light& light) { return light.type == LightType::environment && light.image; };
  const double relative_error =
      std::ranges::all_of(question.lights, is_map) ? (specular ? 5e-4 : 3e-5) : (specular ? 1e-4 : 1e-5);
  const reference::Request request{!specular, specular, relative_error, laws};
  const std::vector<reference::Estimate> estimates = estimates_for(question, question.lights, pixels, request);
  return truth_from(question, std::move(pixels), estimates, laws);
}

Truth truth_on_grid(const Question& question, int stride, const Laws& laws) {
  Truth truth = truth_of(question, grid_of(question, stride), laws);
  truth.stride = stride;
  return truth;
}

int affordable_stride(const Question& question) {
  if (!question.scene) return 1;
  // Each ray through fog takes dozens of a light's integrals.
  if (question.route == Route::fog) return is_emitter(question.lights.front().type) ? 8 : 3;

  // In units of a point light's closed form.
  constexpr double affordable = 200'000;
  const double emitter_cost = question.output == Output::diffuse ? 25 : 1000;
  double cost = 0;
  for (const Light& light : question.lights) {
    if (is_textured(light) || (light.type == LightType::environment && light.image)) cost += 3000;
    cost += is_emitter(light.type) && light.model != Model::wrap ? emitter_cost : 1;
  }
  const double wanted = std::ceil(std::sqrt(cost * static_cast<double>(question.covered().size()) / affordable));
  // At least eight rows and columns, whatever they cost.
  const int stride =
      std::clamp(static_cast<int>(wanted), 1, std::max(std::min(question.width, question.height) / 8, 1));

  // Sheen needs an integral at each pixel, whatever the light.
  const auto has_sheen = [](const Object& object) { return object.material.sheen_color != Rgb(0); };
  const bool integrates_sheen =
      question.route == Route::whole_material && std::ranges::any_of(question.scene->objects, has_sheen);
  return std::max(stride, integrates_sheen ? 3 : 1);
}

std::vector<reference::Estimate> estimates_for(const Question& question, std::span<const Light> lights,
                                               const Pixels& pixels, const reference::Request& request) {
  if (question.scene) return reference::evaluate(lights, surfaces_at(question, pixels), request);
  std::vector<Case> cases;
  for (const std::size_t pixel : pixels) cases.push_back({lights[pixel], question.surfaces[pixel]});
  return reference::evaluate(cases, request);
}

Truth truth_from(const Question& question, Pixels pixels, std::span<const reference::Estimate> estimates,
                 const Laws& laws) {
  Truth truth = unknown_truth(question);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    truth.value[pixels[i]] = output_of(estimates[i].value, question.output);
    truth.error[pixels[i]] = output_of(estimates[i].error, question.output);
  }
  truth.scale = scales_of_lobe(question, pixels, estimates, laws);
  truth.rounding_floor = rounding_floors(question, pixels, estimates, laws);
  truth.judged = std::move(pixels);
  truth.laws = laws;
  return truth;
}

double exposure_for(const Truth& truth) {
  const double brightest = peak(truth.smooth());
  return brightest > 0 ? 0.9 / brightest : 1;
}

}  // namespace lux
