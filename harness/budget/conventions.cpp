#include "luxprobe/budget/conventions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/frame/measures.h"
#include "luxprobe/frame/truth.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/reference/quadrature.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/support/parallel.h"

namespace lux {
namespace {

// A tenth of the tightest tolerance: a smaller change to the reference leaves a probe's closed forms standing.
constexpr double negligible_change = 1e-5;

std::optional<std::string> why_unsupported(const Light& light, const Support& support) {
  const std::string type(name_of(light.type));
  if (support.lights && !support.lights->contains(type)) return fmt::format("the budgets leave out {} lights", type);
  const std::pair<const char*, bool> needs[] = {{"two_sided", is_flat(light.type) && light.two_sided},
                                                {"zero_size", is_emitter(light.type) && emitting_area(light) == 0},
                                                {"emitter_range", is_emitter(light.type) && light.range}};
  for (const auto& [feature, needed] : needs) {
    if (needed && support.without.contains(feature)) return fmt::format("the budgets leave out {}", feature);
  }
  return std::nullopt;
}

void note_any_change(Frame& frame, const Values& standard) {
  for (const std::size_t pixel : frame.judged()) {
    const Rgb excess = glm::abs(frame.reference[pixel] - standard[pixel]) - negligible_change * frame.scale[pixel];
    if (!(excess.r <= 0 && excess.g <= 0 && excess.b <= 0)) frame.follows_conventions = true;
  }
}

// A point light one metre away that gives the surface the same light as `light`, so that no falloff is involved.
Light at_one_metre(const Light& light, const Surface& surface) {
  const Vec3 toward = light.type == LightType::directional ? -light.direction : light.position - surface.position;
  const Rgb lux = pi * reference::evaluate(light, surface, {.specular = false}).facing;
  const double candela = std::max({lux.r, lux.g, lux.b});
  return {.position = surface.position + (toward == Vec3(0) ? surface.normal : unit_vector(toward)),
          .intensity = candela,
          .color = candela > 0 ? lux / candela : Rgb(1),
          .range = 1e4};
}

std::vector<Case> as_point_cases(std::span<const Light> lights, const Surface& surface) {
  std::vector<Case> cases;
  for (const Light& light : lights) {
    for (const Light& point : reference::as_point_lights(light, surface, 1e-4)) {
      cases.push_back({at_one_metre(point, surface), surface});
    }
  }
  return cases;
}

// Evenly through the list, and in steps that follow no row or column.
std::vector<std::size_t> spread(const std::vector<std::size_t>& pixels, std::size_t most) {
  if (pixels.size() <= most) return pixels;
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < most; ++i) {
    const std::size_t first = i * pixels.size() / most;
    chosen.push_back(pixels[first + i * 7919 % ((i + 1) * pixels.size() / most - first)]);
  }
  return chosen;
}

}  // namespace

std::optional<std::string> why_core_only(const Frame& frame) {
  if (frame.output != Output::diffuse && frame.output != Output::specular) return "only the core is held to materials";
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
  if (frame.scene && static_cast<double>(frame.lights.size()) > support.max_lights.value_or(INFINITY)) {
    return fmt::format("the budgets allow {} lights, and this takes {}", *support.max_lights, frame.lights.size());
  }
  for (const Light& light : frame.lights) {
    if (auto reason = why_unsupported(light, support)) return reason;
  }
  return std::nullopt;
}

void adopt_laws(Frame& frame, const Conventions& conventions) {
  const std::vector<Light> standard_lights = frame.lights;
  for (Light& light : frame.lights) {
    if (is_punctual(light.type)) light.falloff = conventions.falloff.value_or(light.falloff);
    if (light.type == LightType::spot) light.cone = conventions.cone.value_or(light.cone);
  }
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
  const std::vector<std::size_t> pixels =
      spread(frame.judged(), has(is_emitter) ? source.affordable_integrals() : 1024);
  std::vector<std::vector<Case>> of_pixel(pixels.size());
  parallel_for(pixels.size(), [&](std::size_t i) {
    of_pixel[i] = as_point_cases(frame.lights_at(pixels[i]), frame.surfaces[pixels[i]]);
  });
  std::vector<Case> cases;
  for (const std::vector<Case>& some : of_pixel) cases.insert(cases.end(), some.begin(), some.end());

  Frame points = frame_of(frame.name + "_as_points", cases, frame.output, 256);
  if (!cases.empty()) source.shade(points);
  frame.absence = points.absence;
  if (frame.absence) return;

  const auto is_lit = [&](std::size_t pixel) { return peak({frame.reference[pixel]}) > 0; };
  const bool should_be_lit = std::ranges::any_of(pixels, is_lit);
  auto answer = points.rendered.begin();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    Rgb sum(0);
    for (std::size_t point = 0; point < of_pixel[i].size(); ++point) sum += *answer++;
    frame.reference[pixels[i]] = sum;
    frame.scale[pixels[i]] = glm::max(frame.scale[pixels[i]], sum);
  }
  // A black BRDF agrees with itself, but with no light.
  if (should_be_lit && std::ranges::none_of(pixels, is_lit)) {
    throw Unavailable(Status::missing, "its point lights give no light, so there is nothing to be consistent with");
  }
  frame.chosen = pixels;
  frame.has_own_reference = true;
  frame.follows_conventions = true;
}

}  // namespace lux
