#include "luxprobe/judge/scales.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/tolerance.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/brdf.h"

namespace lux {
namespace {

// A window, a cone or a profile takes the light to zero, and near there a float's rounding is a large share of what is
// left. So an error is judged against no less than this share of what the light would give without them.
constexpr double least_share_of_unmasked = 0.01;

// Likewise a highlight far from its peak, against the diffuse light.
constexpr double least_share_of_diffuse = 1e-4;

bool is_masked(const Light& light) {
  const bool has_automatic_range = light.type == LightType::point && light.falloff == Falloff::windowed;
  return light.range || has_automatic_range || light.type == LightType::spot || has_profile(light);
}

Light unmasked(Light light) {
  if (has_profile(light)) {
    light.intensity = white_peak_candela(light);
    light.lumens.reset();
    light.profile = nullptr;
  }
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

// A highlight magnifies the rounding of a direction by one over its width, and the limits allow for that down to the
// core's narrowest. This is how many times narrower a declared least roughness lets it be.
double narrowing_of(const Surface& surface, const Laws& laws) {
  return std::max(std::pow(core_laws.least_roughness / reference::clamped_roughness(surface, laws), 2), 1.0);
}

// For each of `pixels`, the least that a surface which faces the lights is taken to show.
Values least_facing_of(const Question& question, const Pixels& pixels, const Laws& laws) {
  Values least(pixels.size());
  std::ranges::transform(pixels, least.begin(), [&](std::size_t pixel) {
    return edge_on_scale(question.lights_at(pixel), question.surfaces[pixel].position);
  });
  if (std::ranges::none_of(question.lights, is_masked)) return least;

  std::vector<Light> lights(question.lights.size());
  std::ranges::transform(question.lights, lights.begin(), unmasked);
  reference::Request facing_alone{.diffuse = false, .specular = false, .laws = laws};
  if (question.output == Output::specular) {
    for (LobeFactors& factors : facing_alone.laws.factors) factors.diffuse = factors.specular;
  }
  const std::vector<reference::Estimate> without_masks = estimates_for(question, lights, pixels, facing_alone);
  for (std::size_t i = 0; i < pixels.size(); ++i) least[i] += without_masks[i].facing * least_share_of_unmasked;
  return least;
}

// How many times an emitter's light magnifies a relative error in its corners and its axes. That light changes on the
// scale of the surface's clearance: from the plane of a flat emitter, or from the skin of a solid one, or from the line
// of a tube's axis, along which it is seen end on.
double emitter_condition(const Light& light, const Vec3& point) {
  const Vec3 offset = point - light.position;
  const LightAxes axes = axes_of(light);
  const double reach = glm::length(offset) + largest_extent(light) / 2;
  const double gap = glm::distance(nearest_point(light, point), point);
  double clearance = std::abs(glm::dot(offset, axes.direction));
  if (!is_flat(light.type)) {
    Light core = light;
    core.radius = 0;
    clearance = std::abs(glm::distance(nearest_point(core, point), point) - light.radius);
    if (light.length > 0) {
      clearance = std::min(clearance, std::max(glm::length(glm::cross(offset, axes.right)), light.radius));
    }
  }
  // The window is w^2, with w = 1 - x^4. Its logarithmic slope is 8 x^4 / w, until the scale's own floor takes over.
  const double x4 = light.range && gap < *light.range ? std::pow(gap / *light.range, 4) : 0;
  const double window_slope = 8 * x4 / std::max(1 - x4, std::sqrt(least_share_of_unmasked));
  return reach / clearance + (window_slope > 0 ? window_slope * reach / gap : 0);
}

// The same of a highlight, for an error in the direction to the light or to the eye. Masking goes with each cosine.
// The half vector turns by that error over |l + v|, which is short at a grazing view, and GGX is 1 / s^2, with
// s = sin^2 + alpha^2 cos^2 of its angle to the normal.
double highlight_condition(const Vec3& to_light, const Surface& surface, const Laws& laws, double rounding) {
  const Vec3 normal = glm::normalize(surface.normal);
  Vec3 view = glm::normalize(surface.view);
  const double view_cosine = std::max(glm::dot(normal, view), double{gpu::LUX_MIN_COS_VIEW});
  if (view_cosine > glm::dot(normal, view)) {
    view = glm::normalize(view - glm::dot(normal, view) * normal) + view_cosine * normal;
  }
  const double turn = 2 / glm::length(to_light + view);
  const double alpha = std::pow(std::max(surface.roughness, laws.least_roughness), 2);
  const double sine = glm::length(glm::cross(normal, glm::normalize(to_light + view)));
  // The peak has no slope, but the rounded half vector may lie beside it.
  const double slope = 4 * (sine + turn * rounding) / (sine * sine + alpha * alpha * (1 - sine * sine));
  return turn * slope + 1 / std::abs(glm::dot(normal, to_light)) + 1 / view_cosine;
}

// An outline's integral is rounded as a share of all its light, of which the horizon may leave only a sliver.
double clipping_share(const Light& emitter, const Surface& surface) {
  const Vec3 offset = emitter.position - surface.position;
  const double height = std::abs(glm::dot(offset, glm::normalize(surface.normal))) + largest_extent(emitter) / 2;
  return tolerance::arithmetic.relative * glm::length(offset) / std::max(height, 1e-300);
}

// The factor on a scale by which tolerance::conditioned of it covers this share. The cap keeps the scale finite on an
// emitter's very skin, and there allows a thousand times the light.
double widening_for(double share) { return std::clamp(share / tolerance::conditioned.relative, 1.0, 1e6); }

// The brightest channel of the pixel that outshines nine tenths of the lit ones.
double bright_level(const Values& values) {
  std::vector<double> levels;
  for (const Rgb& value : values) {
    if (const double level = std::max({value.r, value.g, value.b}); level > 0) levels.push_back(level);
  }
  if (levels.empty()) return 0;
  const auto ninth_decile = levels.begin() + (9 * std::ssize(levels) - 1) / 10;
  std::ranges::nth_element(levels, ninth_decile);
  return *ninth_decile;
}

}  // namespace

double rounding_share(const Light& light, const Surface& surface, Output output, const Laws& laws) {
  if (is_all_around(light.type)) return 0;
  const bool placed = is_placed(light.type);
  const Vec3 to_light = placed ? light.position - surface.position : -light.direction;
  // Of a unit vector, and of a point that a shader forms in world space before it subtracts the surface's.
  const double rounding = 4e-7 + (placed ? 0x1p-24 * glm::length(light.position) / glm::length(to_light) : 0);
  double condition = is_emitter(light.type) ? emitter_condition(light, surface.position) : 0;
  if (output == Output::specular) condition += highlight_condition(glm::normalize(to_light), surface, laws, rounding);
  return rounding * condition;
}

Values scales_of_lobe(const Question& question, const Pixels& pixels, std::span<const reference::Estimate> estimates,
                      const Laws& laws) {
  const bool specular = question.output == Output::specular;
  const Values least_facing = least_facing_of(question, pixels, laws);
  Values scales(question.size(), Rgb(0));
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Rgb& value = output_of(estimates[i].value, question.output);
    // Floats place a light that the horizon all but hides only so well, so diffuse light is judged against what a
    // surface that faced it would show.
    const Rgb& facing = estimates[i].facing;
    Rgb scale = glm::max(value, glm::max(facing, least_facing[i]) * (specular ? least_share_of_diffuse : 1));
    // A highlight fades under a mask just as the diffuse light does, so its scale is held up by the same factor.
    if (specular) scale = glm::max(scale, value * least_facing[i] / glm::max(facing, Rgb(1e-300)));
    if (question.may_be_ill_conditioned) {
      const double share =
          rounding_share(question.lights[pixels[i]], question.surfaces[pixels[i]], question.output, laws);
      scale *= widening_for(share);
    }
    if (specular) scale = glm::max(scale, value * narrowing_of(question.surfaces[pixels[i]], laws));
    scales[pixels[i]] = scale;
  }
  return scales;
}

Values rounding_floors(const Question& question, const Pixels& pixels, std::span<const reference::Estimate> estimates,
                       const Laws& laws) {
  const auto has_emitter = [](std::span<const Light> lights) {
    return std::ranges::any_of(lights, is_emitter, &Light::type);
  };
  if (question.output != Output::specular || !has_emitter(question.lights)) return {};
  Values floors(question.size(), Rgb(0));
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    // An integral around an outline is a sum of terms that nearly cancel in the lobe's far tail. Their rounding follows
    // the diffuse light, and not what is left.
    if (!has_emitter(question.lights_at(pixels[i]))) continue;
    floors[pixels[i]] = scale_of_fitted_case(Rgb(0), estimates[i].facing);
    if (question.scene) continue;
    const Light& light = question.lights[pixels[i]];
    const Surface& surface = question.surfaces[pixels[i]];
    const double share = rounding_share(light, surface, Output::specular, laws) + clipping_share(light, surface);
    // The bound is of the first order. Past a tenth, rounding may win or lose the whole highlight.
    const double widening = widening_for(share < 0.1 ? share : INFINITY);
    floors[pixels[i]] = glm::max(floors[pixels[i]], estimates[i].value.specular * widening);
  }
  return floors;
}

Values scales_of_picture(const Values& truth, const Pixels& pixels) {
  constexpr double least_share_of_peak = 0.01;  // For terminators, and the edges of cones.
  const Rgb least(least_share_of_peak * peak(truth));
  Values scales(truth.size(), Rgb(0));
  for (const std::size_t pixel : pixels) scales[pixel] = glm::max(truth[pixel], least);
  return scales;
}

double least_scale_of_scene(double bright_nits) {
  return bright_nits / 20;  // For an emitter's own plane, and the rim of a hard-edged spot.
}

Values scales_in_any_scene(const Question& question, const Values& truth, Values scales) {
  const double least = least_scale_of_scene(bright_level(truth));
  for (const std::size_t pixel : question.covered()) scales[pixel] = glm::max(scales[pixel], least);
  return scales;
}

Values scales_in_the_dark(Values facing) {
  for (Rgb& scale : facing) scale *= least_share_of_diffuse;
  return facing;
}

bool is_dark_throughout(const Values& truth, const Values& scales) {
  const auto total = [](const Values& values) { return luminance(std::reduce(values.begin(), values.end(), Rgb(0))); };
  return total(truth) <= std::numeric_limits<float>::epsilon() * total(scales);
}

Values scales_under_lone_emitter(const Question& question, Values scales) {
  // All that is in view may lie in its plane. A rounded direction then lets through some 1e-7 of its full light.
  const Light& emitter = question.lights.front();
  const Rgb least_candela = 1e-3 * emitter.color * white_peak_candela(emitter);
  for (const std::size_t pixel : question.covered()) {
    const double metres =
        std::max(glm::distance(question.surfaces[pixel].position, emitter.position), largest_extent(emitter));
    scales[pixel] = glm::max(scales[pixel], least_candela / (pi * metres * metres));
  }
  return scales;
}

Values scales_under_emitters(const Question& question, std::span<const Material> materials, Values scales) {
  // As for one lobe: against what a surface that faced the emitters would show.
  std::vector<Light> emitters;
  std::ranges::copy_if(question.lights, std::back_inserter(emitters), is_extended, &Light::type);
  const Pixels pixels = question.covered();
  const auto white = estimates_for(question, emitters, pixels, {.diffuse = false, .specular = false});
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Material& material = materials[i];
    const Rgb albedo = (1 - material.metallic) * glm::mix(material.base_color, material.diffuse_transmission_color,
                                                          material.diffuse_transmission);
    scales[pixels[i]] = glm::max(scales[pixels[i]], albedo * white[i].facing);
  }
  return scales;
}

Rgb scale_of_material(const Rgb& value, const Material& material, const Laws& laws) {
  const double smoothest = std::min(material.roughness, material.clearcoat > 0 ? material.clearcoat_roughness : 1);
  return value * narrowing_of({.roughness = smoothest}, laws);
}

Rgb scale_as_for_white(const Rgb& scale, const Rgb& white, const Rgb& scale_of_white) {
  return glm::mix(scale, scale * scale_of_white / white, glm::greaterThan(white, Rgb(0)));
}

Rgb scale_of_share(const Rgb& share, bool behind_sheen) {
  // A share is 1 less what is reflected or covered, so as it falls to nothing the rounding of 1 is left. The core knows
  // what sheen withholds to 0.02.
  return glm::max(share, behind_sheen ? 0.02 / tolerance::arithmetic.relative : 0.1);
}

Rgb scale_of_fitted_case(const Rgb& scale, const Rgb& facing) {
  // A fit gives up the lobe's far tail, which is dim beside the diffuse light.
  return glm::max(scale, 0.2 * facing);
}

}  // namespace lux
