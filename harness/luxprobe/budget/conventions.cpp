#include "luxprobe/budget/conventions.h"

#include <fmt/core.h>

#include <algorithm>

#include "luxprobe/base/parallel.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/reference/quadrature.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

// A tenth of the tightest tolerance: a smaller change to the reference leaves a probe's closed forms standing.
constexpr double negligible_change = 1e-5;

void note_any_change(Frame& frame, const Values& standard) {
  for (const std::size_t pixel : frame.judged()) {
    const Rgb excess = glm::abs(frame.reference[pixel] - standard[pixel]) - negligible_change * frame.scale[pixel];
    if (!(excess.r <= 0 && excess.g <= 0 && excess.b <= 0)) frame.follows_conventions = true;
  }
}

// One of the points that a light is made of. The source is asked only for its BRDF, by a white light of 1 cd one metre
// away, so that none of its faults of falloff, colour or linearity reaches the reference.
struct Part {
  Case unit_light;
  Rgb lux;
};

std::vector<Part> parts_of(std::span<const Light> lights, const Surface& surface) {
  Surface at_origin = surface;  // Anywhere else, floats would round the direction to the light.
  at_origin.position = Vec3(0);
  std::vector<Part> parts;
  for (const Light& light : lights) {
    for (const Light& point : reference::as_point_lights(light, surface, 1e-4)) {
      const Vec3 toward = point.type == LightType::directional ? -point.direction : point.position - surface.position;
      const Vec3 position = unit_vector(toward == Vec3(0) ? surface.normal : toward);
      parts.push_back({{{.position = position, .range = 1e4}, at_origin},
                       pi * reference::evaluate(point, surface, {.specular = false}).facing});
    }
  }
  return parts;
}

// How much brighter the source's BRDF is than ours, over these cases; its exposure is in that too.
double gain_of(const Frame& answers, std::span<const Case> cases) {
  const bool specular = answers.output == Output::specular;
  double own = 0;
  double standard = 0;
  std::size_t pixel = 0;
  for (const reference::Estimate& truth : reference::evaluate(cases, {.specular = specular})) {
    standard += glm::dot(output_of(truth.value, answers.output), Rgb(1));
    own += glm::dot(answers.rendered[pixel++], Rgb(1));
  }
  if (standard == 0) return 0;
  // A black BRDF agrees with itself, but with no light.
  if (!(own > 0)) throw Unavailable(Status::missing, "its point lights give no light to be consistent with");
  return own / standard;
}

}  // namespace

std::optional<std::string> why_core_only(const Frame& frame) {
  for (const Light& light : frame.lights) {
    if (light.model != Model::physical) return fmt::format("only the core has the {} model", name_of(light.model));
  }
  for (const Surface& surface : frame.surfaces) {
    if (surface.lobe != Lobe::ggx) return fmt::format("only the core has the {} lobe", name_of(surface.lobe));
  }
  return std::nullopt;
}

std::optional<std::string> why_unsupported(const Frame& frame, const Support& support) {
  const char* lobe = frame.output == Output::diffuse ? "diffuse" : "specular";
  if (support.lobes && !support.lobes->contains(lobe)) return fmt::format("the budgets leave out the {} lobe", lobe);
  if (frame.scene && support.max_lights && std::ssize(frame.lights) > *support.max_lights) {
    return fmt::format("the budgets allow {} lights, and this takes {}", *support.max_lights, frame.lights.size());
  }
  for (const Light& light : frame.lights) {
    if (auto reason = why_unsupported(light, support)) return reason;
  }
  return std::nullopt;
}

void adopt_laws(Light& light, const Conventions& conventions) {
  if (is_punctual(light.type)) light.falloff = conventions.falloff.value_or(light.falloff);
  if (light.type == LightType::spot) light.cone = conventions.cone.value_or(light.cone);
}

void adopt_laws(Frame& frame, const Conventions& conventions) {
  const std::vector<Light> standard_lights = frame.lights;
  for (Light& light : frame.lights) adopt_laws(light, conventions);
  if (frame.lights == standard_lights) return;
  const Values standard = frame.reference;
  compute_reference(frame, frame.reference_stride);
  note_any_change(frame, standard);
}

void adopt_own_brdf(Frame& frame, Source& source) {
  const auto has = [&](auto test) { return std::ranges::any_of(frame.lights, test, &Light::type); };
  if (has([](LightType type) { return type == LightType::ambient; })) {
    throw Unavailable(Status::skip, "self-consistency says nothing of ambient light");
  }
  const std::size_t affordable = has(is_emitter) ? source.affordable_integrals() : 1024;
  const std::size_t lights_a_pixel = frame.scene ? std::max<std::size_t>(frame.lights.size(), 1) : 1;
  const std::vector<std::size_t> pixels = sample_of(frame, std::max<std::size_t>(affordable / lights_a_pixel, 4));
  std::vector<std::vector<Part>> of_pixel(pixels.size());
  parallel_for(pixels.size(),
               [&](std::size_t i) { of_pixel[i] = parts_of(frame.lights_at(pixels[i]), frame.surfaces[pixels[i]]); });
  std::vector<Case> cases;
  for (const std::vector<Part>& parts : of_pixel)
    std::ranges::transform(parts, std::back_inserter(cases), &Part::unit_light);

  Frame answers = frame_of(frame.name + "_as_points", cases, frame.output, 256);
  if (!cases.empty()) source.shade(answers);
  frame.absence = answers.absence;
  const double gain = frame.absence ? 1 : gain_of(answers, cases);
  auto answer = answers.rendered.begin();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    Rgb sum(0);
    for (const Part& part : of_pixel[i]) sum += part.lux * *answer++;
    frame.reference[pixels[i]] = sum;
    frame.reference_error[pixels[i]] *= gain;
    frame.scale[pixels[i]] = glm::max(frame.scale[pixels[i]] * gain, sum);
  }
  frame.chosen = pixels;
  frame.brdf_gain = gain;
  frame.has_own_reference = true;
}

}  // namespace lux
