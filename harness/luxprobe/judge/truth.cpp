#include "luxprobe/judge/truth.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/judge/measures.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

// A window or a cone takes the light to zero, and near there a float's rounding is a large share of what is left. So
// an error is judged against no less than this share of what the light would give without them.
constexpr double least_share_of_unmasked = 0.01;

// Likewise a highlight far from its peak, against the diffuse light.
constexpr double least_share_of_diffuse = 1e-4;

bool is_masked(const Light& light) {
  const bool has_automatic_range = light.type == LightType::point && light.falloff == Falloff::windowed;
  return light.range || has_automatic_range || light.type == LightType::spot;
}

Light unmasked(Light light) {
  if (light.type == LightType::spot) {
    // A cone divides a cosine's rounding, some 4e-7, by its width. Where it is narrow, that outgrows 1e-3 of the share.
    const double width = std::cos(radians(light.inner_degrees)) - std::cos(radians(light.outer_degrees));
    light.color *= std::max(4e-7 / std::max(width, 1e-4) / (1e-3 * least_share_of_unmasked), 1.0);
  }
  light.range = 1e9;
  light.inner_degrees = light.outer_degrees = 180;
  return light;
}

// Seen edge on, a rect or disk gives only what the rounding of its plane lets through: some 4e-7 of its light face on.
// This is the scale of which that is 1e-3.
Rgb edge_on_scale(std::span<const Light> lights, const Vec3& position) {
  Rgb scale(0);
  for (const Light& light : lights) {
    if (!is_flat(light.type)) continue;
    const Vec3 offset = position - light.position;
    if (!(std::abs(glm::dot(offset, glm::normalize(light.direction))) < 4e-4 * glm::length(offset))) continue;
    scale += 4e-4 * light.color * white_peak_candela(light) / (pi * glm::dot(offset, offset) + shown_area(light));
  }
  return scale;
}

std::vector<reference::Estimate> evaluate(const Frame& frame, std::span<const Light> lights,
                                          std::span<const std::size_t> pixels, const reference::Request& request) {
  if (frame.scene) return reference::evaluate(lights, surfaces_at(frame, pixels), request);
  std::vector<Case> cases;
  for (const std::size_t pixel : pixels) cases.push_back({lights[pixel], frame.surfaces[pixel]});
  return reference::evaluate(cases, request);
}

}  // namespace

int affordable_stride(const Frame& frame) {
  if (!frame.scene) return 1;
  // In units of a point light's closed form.
  constexpr double budget = 200'000;
  const double emitter_cost = frame.output == Output::diffuse ? 25 : 1000;
  double cost = 0;
  for (const Light& light : frame.lights)
    cost += is_emitter(light.type) && light.model != Model::wrap ? emitter_cost : 1;
  const double stride = std::ceil(std::sqrt(cost * static_cast<double>(frame.covered().size()) / budget));
  // At least eight rows and columns, whatever they cost.
  return std::clamp(static_cast<int>(stride), 1, std::max(std::min(frame.width, frame.height) / 8, 1));
}

void compute_reference(Frame& frame, int stride) {
  frame.reference_stride = stride;
  const std::vector<std::size_t> pixels = frame.judged();
  const bool specular = frame.output == Output::specular;
  // A hundredth of the limit for diffuse, and a tenth of the tightest limit for a highlight.
  const auto truth =
      evaluate(frame, frame.lights, pixels, {.specular = specular, .relative_error = specular ? 1e-4 : 1e-5});

  std::vector<reference::Estimate> without_masks;
  if (std::ranges::any_of(frame.lights, is_masked)) {
    std::vector<Light> lights(frame.lights.size());
    std::ranges::transform(frame.lights, lights.begin(), unmasked);
    without_masks = evaluate(frame, lights, pixels, {.specular = false, .relative_error = 1e-2});
  }

  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Rgb& value = output_of(truth[i].value, frame.output);
    const Rgb& facing = truth[i].facing;
    Rgb least_facing = edge_on_scale(frame.lights_at(pixels[i]), frame.surfaces[pixels[i]].position);
    if (!without_masks.empty()) least_facing += without_masks[i].facing * least_share_of_unmasked;
    Rgb scale = glm::max(value, glm::max(facing, least_facing) * (specular ? least_share_of_diffuse : 1));
    // A highlight fades under a mask just as the diffuse light does, so its scale is held up by the same factor.
    if (specular) scale = glm::max(scale, value * least_facing / glm::max(facing, Rgb(1e-300)));
    frame.reference[pixels[i]] = value;
    frame.reference_error[pixels[i]] = output_of(truth[i].error, frame.output);
    frame.scale[pixels[i]] = scale;
  }
}

std::vector<std::size_t> sample_of(const Frame& frame, std::size_t most) {
  std::vector<std::size_t> pixels = frame.judged();
  if (pixels.size() <= most) return pixels;
  constexpr std::size_t prime = 7919;
  std::vector<std::size_t> sample;
  for (std::size_t i = 0; i < most; ++i) {
    const std::size_t first = i * pixels.size() / most;
    sample.push_back(pixels[first + i * prime % ((i + 1) * pixels.size() / most - first)]);
  }
  return sample;
}

double exposure_for(const Values& reference) {
  const double brightest = peak(reference);
  return brightest > 0 ? 0.9 / brightest : 1;
}

}  // namespace lux
