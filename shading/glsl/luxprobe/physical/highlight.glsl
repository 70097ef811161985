// GGX over an emitter, as the sum of three lobes: a warped core, a warped skirt, and the plain cosine of the diffuse
// light. A lobe's moment gives both its integral and its mean direction. At that direction the true GGX
// corrects the sum: wholly for a small emitter, which makes a point exact, and less as the emitter fills the lobe.
#ifndef LUXPROBE_PHYSICAL_HIGHLIGHT_GLSL
#define LUXPROBE_PHYSICAL_HIGHLIGHT_GLSL

#include "luxprobe/physical/fit.glsl"
#include "luxprobe/physical/outline.glsl"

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

// A warped lobe's value, and how far its light lies to the eye's side of its axis. `warped` is a moment or a direction,
// and `size` is its length before the warp, and one over that. A cosine would end square to its axis, in a crease;
// cos^4 of the half angle starts alike, but goes on to just the tail that GGX has.
vec2 lux_warped_lobe(mat3 warp, vec3 warped, vec2 size) {
  float axial = length(lux_heights(warp));
  size *= vec2(axial, 1.0f / axial);
  return vec2(size.x * lux_square(0.5f + 0.5f * warped.z * size.y), warped.x * size.y);
}

// What each of the three lobes gives.
vec3 lux_weigh(LuxView view, LuxFit fit, vec2 core, vec2 skirt, float plain) {
  vec3 weight = vec3(lux_square(1.0f + fit.weight.x * view.graze), lux_square(fit.weight.y) * view.graze,
                     (0.02f + lux_square(fit.weight.z)) * view.graze * view.alpha);
  vec2 slope = 1.0f + fit.tilt * vec2(view.graze * core.y, skirt.y) * view.direction.x;
  vec2 tilt = (slope + sqrt(slope * slope + 0.21f)) * (1.0f / 2.1f);  // The same near 1, but always positive.
  return weight * vec3(core.x * tilt.x, skirt.x * tilt.y, plain);
}

// True GGX, with no Fresnel, over the sum of the three lobes, for light from one direction. Toward the horizon GGX
// narrows sideways more than any warp can, so both are taken as their means across the emitter's `width`, a squared
// angle. The second result is that width against GGX's own.
vec2 lux_correction(LuxView view, LuxFit fit, LuxWarps warps, vec3 to_light, float width) {
  float blur = fit.blur.x * fit.blur.x * width;
  vec2 core = lux_warped_lobe(warps.core, warps.core * to_light, vec2(1.0f));
  vec2 skirt = lux_warped_lobe(warps.skirt, warps.skirt * to_light, vec2(1.0f));
  vec3 density = 1.0f / lux_warped_squares(warps, to_light);
  vec3 lobes = lux_weigh(view, fit, core, skirt, to_light.z) * density * density;
  lobes *= inversesqrt(1.0f + blur * lux_warped_squares(warps, vec3(0.0f, 1.0f, 0.0f)) * density);

  vec3 halfway = to_light + view.direction;
  float sharpness = 1.0f / lux_length_squared(halfway * vec3(1.0f, 1.0f, view.alpha));
  float root = view.alpha * dot(halfway, halfway) * sharpness;
  float alpha2 = view.alpha * view.alpha;
  vec2 cosines = vec2(view.direction.z, to_light.z);
  vec2 masking = sqrt(cosines * cosines * (1.0f - alpha2) + alpha2);
  float smith = cosines.y * masking.x + cosines.x * masking.y;
  float peak = 0.5f * root * root * to_light.z * inversesqrt(1.0f + blur * sharpness);
  return vec2(peak / (smith * (lobes.x + lobes.y + lobes.z)), width * sharpness);
}

// The mean of Schlick's (1 - v.h)^5 within each lobe. `filled` is the share of each that the emitter covers.
vec3 lux_mean_fresnel(LuxView view, LuxFit fit, LuxSight sight, mat3 directions, vec3 filled) {
  vec3 rest = 1.0f - sqrt(clamp(0.5f + 0.5f * (view.direction * directions), 0.0f, 1.0f));
  vec3 gain = 1.0f + filled * fit.fresnel_gain;
  vec2 slope = fit.fresnel_tilt * vec2(sight.core.x, sight.skirt.x) * (sight.volume * view.direction.x / LUX_PI);
  vec3 lift = fit.fresnel_lift + vec3(slope, 0.0f);
  return min(rest * rest * rest * rest * rest * gain * gain + filled * lift * lift * (0.1f * view.graze), 1.0f);
}

// The highlight for f0 = 1, and for f0 = 0, in the units of the sight's moments.
vec2 lux_highlight(LuxView view, LuxFit fit, LuxWarps warps, LuxSight sight) {
  mat3 moments = mat3(sight.core * lux_cofactors(warps.core), sight.skirt * lux_cofactors(warps.skirt), sight.plain);
  vec3 squares = vec3(dot(moments[0], moments[0]), dot(moments[1], moments[1]), dot(moments[2], moments[2]));
  vec3 inverse = inversesqrt(squares + LUX_TINY);
  mat3 directions = mat3(moments[0] * inverse.x, moments[1] * inverse.y, moments[2] * inverse.z);

  vec2 core = lux_warped_lobe(warps.core, sight.core, vec2(squares.x * inverse.x, inverse.x));
  vec2 skirt = lux_warped_lobe(warps.skirt, sight.skirt, vec2(squares.y * inverse.y, inverse.y));
  float plain = max(sight.plain.z, 0.0f);
  vec3 lobes = lux_weigh(view, fit, core, skirt, plain);
  vec3 mean = directions * (lobes / (lobes.x + lobes.y + lobes.z + LUX_TINY));
  mean = normalize(vec3(vec2(mean), max(mean.z, 1e-12f)));

  // Microfacets shade each other from light that hugs the horizon, however wide the emitter is.
  vec3 heights = max(lux_heights(directions), 0.0f);
  vec3 knee = (0.1f + fit.shadow * fit.shadow) * (view.graze * view.direction.z);
  vec3 unshadowed = heights * inversesqrt(heights * heights + knee * knee);

  vec3 filled = min(vec3(core.x, skirt.x, plain) * (sight.volume / LUX_PI), 1.0f);
  vec2 correction = lux_correction(view, fit, warps, mean, sight.spread.w / (1.0f + sight.spread.w));
  vec3 doubt = fit.reach * fit.reach * vec3(sight.spread) + fit.blur.y * fit.blur.y * correction.y;
  vec3 trust = (1.0f - filled) / (1.0f + doubt);
  lobes *= unshadowed * (1.0f - trust) + correction.x * trust;
  vec3 growth = 1.0f + fit.growth * filled * view.graze;
  lobes *= growth * growth;
  lobes /= max((lobes.x + lobes.y + lobes.z) * (sight.volume / LUX_PI), 1.0f);  // Nothing outshines its source.
  return vec2(lobes.x + lobes.y + lobes.z, dot(lobes, lux_mean_fresnel(view, fit, sight, directions, filled)));
}

#endif
