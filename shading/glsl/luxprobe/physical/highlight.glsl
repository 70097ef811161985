// GGX over an emitter, as the sum of three cosine lobes: a warped core, a warped skirt, and the plain one of the
// diffuse light. A lobe's moment gives both its integral and its mean direction. At that direction the true GGX
// corrects the sum: wholly for a small emitter, which makes a point exact, and less as the emitter fills the lobe.
#ifndef LUXPROBE_PHYSICAL_HIGHLIGHT_GLSL
#define LUXPROBE_PHYSICAL_HIGHLIGHT_GLSL

#include "luxprobe/physical/fit.glsl"
#include "luxprobe/physical/outline.glsl"

float lux_square(float x) { return x * x; }

// Turns the lobe's axis to z and stretches x and y. Everything that tells x from y carries the view's sine, so the warp
// is round, whatever the frame, when the eye is overhead.
mat3 lux_warp(LuxView view, float log_stretch, float narrowing, vec3 shape) {
  float sine = view.direction.x;
  vec2 axis = vec2(sine * (0.7f * view.alpha * view.alpha - 1.0f), view.direction.z + view.alpha * view.graze);
  axis = normalize(lux_turned(axis, vec2(1.0f, -shape.x * sine * view.alpha)));
  float x = exp2(log_stretch + shape.y);
  float y = exp2(log_stretch + shape.y + shape.z * sine * sine) / narrowing;
  float z = 1.0f / (x * y);
  return mat3(vec3(axis.y * x, 0.0f, axis.x * z), vec3(0.0f, y, 0.0f), vec3(-axis.x * x, 0.0f, axis.y * z));
}

// Near a mirror, GGX is exactly one such lobe: 2 alpha wide along the view, and narrower sideways by the view's cosine.
// The fit's corrections to that carry `graze`, and so vanish there.
LuxWarps lux_warps(LuxView view, LuxFit fit) {
  float width = 2.0f * view.alpha / (1.0f + view.alpha);
  float narrowing = mix(view.direction.z, 1.0f, view.alpha);
  float log_stretch = log2(narrowing / width) * (1.0f / 3.0f);
  return LuxWarps(lux_warp(view, log_stretch, narrowing, fit.core_shape * view.graze),
                  lux_warp(view, log_stretch, narrowing, fit.skirt_shape));
}

// The direction of a moment before its warp.
vec3 lux_mean_direction(mat3 warp, vec3 moment) {
  vec3 mean = moment * lux_cofactors(warp);
  mean.z = max(mean.z, 0.0f);
  return mean * inversesqrt(dot(mean, mean) + LUX_TINY);
}

// Each lobe's share, from three moments or three warped directions.
vec3 lux_weigh(LuxView view, LuxFit fit, vec3 core, vec3 skirt, vec3 plain) {
  vec3 weight = vec3(lux_square(1.0f + fit.weight.x * view.graze), lux_square(fit.weight.y) * view.graze,
                     (0.02f + lux_square(fit.weight.z)) * view.graze * view.alpha);
  vec2 tilt = fit.tilt * vec2(view.graze, 1.0f) * view.direction.x;
  return weight * max(vec3(core.z + tilt.x * core.x, skirt.z + tilt.y * skirt.x, plain.z), 0.0f);
}

// Smith's height-correlated visibility times the light's cosine, for three cosines of light (Heitz 2014).
vec3 lux_visibility(LuxView view, vec3 cosines) {
  float alpha2 = view.alpha * view.alpha;
  float view_masking = sqrt(lux_square(view.direction.z) * (1.0f - alpha2) + alpha2);
  return 0.5f * cosines /
         (cosines * view_masking + view.direction.z * sqrt(cosines * cosines * (1.0f - alpha2) + alpha2));
}

// True GGX, with no Fresnel, over the sum of the three lobes, for one direction of light.
float lux_correction(LuxView view, LuxFit fit, LuxWarps warps, vec3 to_light) {
  vec3 squares = lux_warped_squares(warps, to_light);
  vec3 lobes = lux_weigh(view, fit, warps.core * to_light, warps.skirt * to_light, to_light) / (squares * squares);
  vec3 halfway = to_light + view.direction;
  float root = view.alpha * dot(halfway, halfway) / lux_length_squared(halfway * vec3(1.0f, 1.0f, view.alpha));
  return root * root * lux_visibility(view, vec3(to_light.z)).x / (lobes.x + lobes.y + lobes.z);
}

// The highlight for f0 = 1, and for f0 = 0, in the units of the sight's moments.
vec2 lux_highlight(LuxView view, LuxFit fit, LuxWarps warps, LuxSight sight) {
  vec3 lobes = lux_weigh(view, fit, sight.core, sight.skirt, sight.plain);
  mat3 means = mat3(lux_mean_direction(warps.core, sight.core), lux_mean_direction(warps.skirt, sight.skirt),
                    lux_mean_direction(mat3(1.0f), sight.plain));
  vec3 mean = lux_normalize_or(means * (lobes / (lobes.x + lobes.y + lobes.z + LUX_TINY)), vec3(0.0f, 0.0f, 1.0f));
  mean.z = max(mean.z, 1e-18f);

  vec3 filled = clamp(vec3(sight.core.z, sight.skirt.z, sight.plain.z) * (sight.volume / LUX_PI), 0.0f, 1.0f);
  vec3 trust = (1.0f - filled) / (1.0f + fit.reach * fit.reach * sight.spread);
  vec3 shadowed = 1.0f - lux_visibility(view, lux_heights(means)) / lux_visibility(view, vec3(1.0f));
  lobes *= mix(max(1.0f - fit.shadow * shadowed, 0.0f), vec3(lux_correction(view, fit, warps, mean)), trust);

  vec3 rest = 1.0f - sqrt(max(0.5f + 0.5f * (view.direction * means), 0.0f));
  vec3 fresnel = rest * rest * rest * rest * rest;
  vec2 slope = fit.fresnel_tilt * vec2(sight.core.x, sight.skirt.x) * (sight.volume * view.direction.x);
  fresnel += filled * (fit.fresnel_gain * fresnel + 0.1f * view.graze * fit.fresnel_lift) +
             vec3(0.03f * view.graze * slope, 0.0f);
  float metal = lobes.x + lobes.y + lobes.z;
  return vec2(metal, clamp(dot(lobes, fresnel), 0.0f, metal));
}

#endif
