#include "luxprobe/probe/own_brdf.h"

#include <algorithm>

#include "luxprobe/base/parallel.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/quadrature.h"

namespace lux {
namespace {

// One of the points that a light is made of. The source is asked only for its BRDF, by a white light of 1 cd one metre
// away, so that none of its faults of falloff, colour or linearity reaches the truth.
struct Part {
  Case unit_light;
  Rgb lux;
};

Rgb facing_of(const Light& light, const Surface& surface, const Laws& laws) {
  return reference::evaluate(light, surface, {.diffuse = false, .specular = false, .laws = laws}).facing;
}

std::vector<Part> parts_of(std::span<const Light> lights, const Surface& surface, const Laws& laws) {
  Surface at_origin = surface;  // Anywhere else, floats would round the direction to the light.
  at_origin.position = Vec3(0);
  std::vector<Part> parts;
  for (const Light& light : lights) {
    // An emitter's points follow the inverse square, whatever the user's own point lights do.
    const Laws& laws_of_points = is_emitter(light.type) ? core_laws : laws;
    for (const Light& point : reference::as_point_lights(light, surface, 1e-4)) {
      const Vec3 toward = point.type == LightType::directional ? -point.direction : point.position - surface.position;
      const Light unit{.position = unit_vector(toward == Vec3(0) ? surface.normal : toward), .range = 1e4};
      parts.push_back(
          {{unit, at_origin}, facing_of(point, surface, laws_of_points) / facing_of(unit, at_origin, laws)});
    }
  }
  return parts;
}

double total(const Values& values, const Pixels& pixels) {
  double sum = 0;
  for (const std::size_t pixel : pixels) sum += glm::dot(values[pixel], Rgb(1));
  return sum;
}

// How much brighter the source's BRDF is than ours; its exposure is in that too.
double gain_of(const OwnBrdf& brdf, const Laws& laws) {
  const Pixels points = brdf.points.covered();
  const double standard = total(truth_of(brdf.points, points, laws).value, points);
  if (standard == 0) return 0;
  const double own = total(brdf.answers.value, points);
  // A black BRDF agrees with itself, but with no light.
  if (!(own > 0))
    throw Unavailable({Status::missing, "its point lights give a NaN, or no light to be consistent with"});
  return own / standard;
}

}  // namespace

OwnBrdf ask_for_own_brdf(const Question& question, Source& source, const Laws& laws) {
  const auto has = [&](auto test) { return std::ranges::any_of(question.lights, test, &Light::type); };
  if (has(is_all_around)) {
    throw Unavailable({Status::skip, "self-consistency says nothing of ambient light or an environment"});
  }
  if (std::ranges::any_of(question.lights, is_textured)) {
    throw Unavailable({Status::skip, "self-consistency says nothing of an emitter's image"});
  }
  const std::size_t affordable = has(is_emitter) ? source.affordable_integrals() : 1024;
  const std::size_t lights_a_pixel = question.scene ? std::max<std::size_t>(question.lights.size(), 1) : 1;
  OwnBrdf brdf{.pixels = sample_of(question, std::max<std::size_t>(affordable / lights_a_pixel, 4))};

  std::vector<std::vector<Part>> parts(brdf.pixels.size());
  parallel_for(parts.size(), [&](std::size_t i) {
    parts[i] = parts_of(question.lights_at(brdf.pixels[i]), question.surfaces[brdf.pixels[i]], laws);
  });
  std::vector<Case> cases;
  for (const std::vector<Part>& of_pixel : parts) {
    std::ranges::transform(of_pixel, std::back_inserter(cases), &Part::unit_light);
    std::ranges::transform(of_pixel, std::back_inserter(brdf.lux.emplace_back()), &Part::lux);
  }
  brdf.points = question_of(question.name + "_as_points", cases, question.output, 256);
  if (!cases.empty()) brdf.answers = source.observe(brdf.points);
  return brdf;
}

Truth truth_by_own_brdf(const Question& question, const OwnBrdf& brdf, const Truth& standard) {
  Truth truth = truth_of(question, brdf.pixels, standard.laws);
  truth.origin = Truth::Origin::own_brdf;
  truth.brdf_gain = gain_of(brdf, standard.laws);
  const double standard_total = total(truth.value, brdf.pixels);

  auto answer = brdf.answers.value.begin();
  for (std::size_t i = 0; i < brdf.pixels.size(); ++i) {
    const std::size_t pixel = brdf.pixels[i];
    Rgb sum(0);
    for (const Rgb& lux : brdf.lux[i]) sum += lux * *answer++;
    truth.value[pixel] = sum;
    truth.error[pixel] *= truth.brdf_gain;
    truth.scale[pixel] = glm::max(truth.scale[pixel] * truth.brdf_gain, sum);
  }
  const double brightness = standard_total > 0 ? total(truth.value, brdf.pixels) / standard_total : 1;
  truth.guide = standard.value;
  for (Rgb& value : truth.guide) value *= brightness;
  return truth;
}

}  // namespace lux
