// GGX over an emitter. docs/area-lights.md derives this at more length.
//
// The highlight is the integral of f, the BRDF times the cosine, over the emitter's solid angle. That has no closed
// form, but the integral G of a mixture g of three lobes has: two linearly transformed cosines, the core and the skirt,
// and the plain cosine of the diffuse light. With r = f / g,
//
//   the integral of f  =  G x (the mean of r over the emitter, weighted by g).
//
// 1. Each lobe's vector irradiance, its moment, gives its part of G and the mean direction of that light.
// 2. One estimate of the mean of r is r at the mixture's mean direction. It is exact for a point, and errs more as the
//    light's directions spread.
// 3. Another is 1, less Smith's shadowing near the horizon. The lobes are fitted so that this holds for a wide emitter.
// 4. The two are blended by inverse-variance weights.
// 5. Fresnel is taken at each lobe's own mean direction.
//
// The forms of the corrections are chosen to vanish where step 1 or 2 is exact; luxfit finds their sizes.
#ifndef LUXPROBE_PHYSICAL_HIGHLIGHT_GLSL
#define LUXPROBE_PHYSICAL_HIGHLIGHT_GLSL

#include "luxprobe/physical/outline.glsl"

// A warped lobe's value, and how far its light lies to the eye's side of its axis. `warped` is a moment or a direction,
// and `size` is its length before the warp, and one over that. A cosine would end square to its axis, in a crease;
// cos^4 of the half angle starts alike, but goes on to just the tail that GGX has.
vec2 lux_warped_lobe(mat3 warp, vec3 warped, vec2 size) {
  float axial = length(lux_heights(warp));
  size *= vec2(axial, 1.0f / axial);
  return vec2(size.x * lux_square(0.5f + 0.5f * warped.z * size.y), warped.x * size.y);
}

// 1 for light at the horizon, falling to 0 above a thin band. Smith's shadowing takes f to 0 at the horizon, in
// proportion to the height n.l, but a warped cosine does not vanish there. So in this band the lobes are too bright and
// r changes fast, and the fit is given this Lorentzian bump by which to mend both. The band's half width is empirical.
vec3 lux_in_horizon_band(LuxView view, vec3 heights) {
  float band2 = lux_square(0.13f * view.alpha + 0.04f * view.direction.z);
  return band2 / (band2 + heights * heights);
}

// Of the three lobes, whose light comes from these mean heights. Near a mirror there is the core alone, at a weight of
// 1. The plain cosine never quite goes, so that the correction always has something to divide by.
vec3 lux_weights(LuxView view, LuxFit fit, vec3 heights) {
  vec3 weight = vec3(lux_square(1.0f + fit.weight.x * view.graze), lux_square(fit.weight.y) * view.graze,
                     (0.02f + lux_square(fit.weight.z)) * view.graze * view.alpha);
  return weight * exp2(fit.narrow_weight * lux_log_narrowing(view, heights) +
                       fit.band_weight * lux_in_horizon_band(view, heights));
}

// The three lobes' values, each made brighter on one side of its axis.
vec3 lux_tilted(LuxView view, LuxFit fit, vec2 core, vec2 skirt, float plain) {
  vec2 slope = 1.0f + fit.tilt * vec2(view.graze * core.y, skirt.y) * view.direction.x;
  vec2 tilt = (slope + sqrt(slope * slope + 0.21f)) * (1.0f / 2.1f);  // The same near 1, but always positive.
  return vec3(core.x * tilt.x, skirt.x * tilt.y, plain);
}

// True GGX, with no Fresnel, over the sum of the three lobes, for light from one direction. At a grazing view each is a
// ridge along the plane of the view, which even a small emitter can straddle. So each is taken as its mean across the
// emitter's `width`, a squared angle: on a ridge of squared width w that is its peak over sqrt(1 + width / w), and
// beside one it is the value a little nearer.
float lux_correction(LuxView view, LuxFit fit, LuxWarps warps, vec3 weights, vec3 to_light, float width) {
  vec2 blur = fit.blur * fit.blur * (width * lux_square(view.direction.x));
  to_light.y *= abs(to_light.y) * inversesqrt(to_light.y * to_light.y + blur.y + LUX_TINY);
  to_light = normalize(to_light);

  vec2 core = lux_warped_lobe(warps.core, warps.core * to_light, vec2(1.0f));
  vec2 skirt = lux_warped_lobe(warps.skirt, warps.skirt * to_light, vec2(1.0f));
  vec3 density = 1.0f / lux_warped_squares(warps, to_light);
  vec3 lobes = weights * lux_tilted(view, fit, core, skirt, to_light.z) * density * density;
  lobes *= inversesqrt(1.0f + blur.x * lux_warped_squares(warps, vec3(0.0f, 1.0f, 0.0f)) * density);

  // As lux_ggx, times pi, but in the surface's frame and on a half vector of any length.
  vec3 halfway = to_light + view.direction;
  float sharpness = 1.0f / lux_length_squared(halfway * vec3(1.0f, 1.0f, view.alpha));
  float root = view.alpha * dot(halfway, halfway) * sharpness;
  float alpha2 = view.alpha * view.alpha;
  vec2 cosines = vec2(view.direction.z, to_light.z);
  vec2 masking = sqrt(cosines * cosines * (1.0f - alpha2) + alpha2);
  float smith = cosines.y * masking.x + cosines.x * masking.y;
  float peak = 0.5f * root * root * to_light.z * inversesqrt(1.0f + blur.x * sharpness);
  return peak / (smith * (lobes.x + lobes.y + lobes.z));
}

// The mean of Schlick's (1 - v.h)^5 within each lobe. `filled` is the share of each that the emitter covers.
vec3 lux_mean_fresnel(LuxView view, LuxFit fit, LuxSight sight, mat3 directions, vec3 filled) {
  vec3 rest = 1.0f - sqrt(clamp(0.5f + 0.5f * (view.direction * directions), 0.0f, 1.0f));
  vec3 gain = 1.0f + filled * fit.fresnel_gain;
  vec2 slope = fit.fresnel_tilt * vec2(sight.core.x, sight.skirt.x) * (sight.volume * view.direction.x / LUX_PI);
  vec3 lift = fit.fresnel_lift + vec3(slope, 0.0f);  // The 0.1 below only brings the fit's numbers near 1.
  return min(rest * rest * rest * rest * rest * gain * gain + filled * lift * lift * (0.1f * view.graze), 1.0f);
}

// The highlight for f0 = 1, and for f0 = 0, in the units of the sight's moments. Each vec3 holds the three lobes.
vec2 lux_highlight(LuxView view, LuxFit fit, LuxSight sight) {
  // At determinant 1, a row vector times the cofactors undoes a warp.
  LuxWarps warps = sight.warps;
  mat3 moments = mat3(sight.core * lux_cofactors(warps.core), sight.skirt * lux_cofactors(warps.skirt), sight.plain);
  vec3 squares = vec3(dot(moments[0], moments[0]), dot(moments[1], moments[1]), dot(moments[2], moments[2]));
  vec3 inverse = inversesqrt(squares + LUX_TINY);
  mat3 directions = mat3(moments[0] * inverse.x, moments[1] * inverse.y, moments[2] * inverse.z);
  vec3 heights = max(lux_heights(directions), 0.0f);

  vec2 core = lux_warped_lobe(warps.core, sight.core, vec2(squares.x * inverse.x, inverse.x));
  vec2 skirt = lux_warped_lobe(warps.skirt, sight.skirt, vec2(squares.y * inverse.y, inverse.y));
  float plain = max(sight.plain.z, 0.0f);
  vec3 weights = lux_weights(view, fit, heights);
  vec3 lobes = weights * lux_tilted(view, fit, core, skirt, plain);
  vec3 filled = min(vec3(core.x, skirt.x, plain) * (sight.volume / LUX_PI), 1.0f);

  vec3 mean = directions * (lobes / (lobes.x + lobes.y + lobes.z + LUX_TINY));
  // Of unit vectors d whose mean is m, the variance is the mean of |d - m|^2, which is 1 - |m|^2. Rounding alone
  // leaves up to 5e-7 of that, which would let the other estimate into the dim tail of a point's highlight.
  float variance_between_lobes = max(0.9999995f - dot(mean, mean), 0.0f);
  mean = normalize(vec3(vec2(mean), max(mean.z, 1e-12f)));
  float correction = lux_correction(view, fit, warps, weights, mean, sight.spread.w / (1.0f + sight.spread.w));

  // The one-point estimate's squared error, over that of the other, is modelled as linear in the variance of the
  // light's directions: that within each lobe, which is the emitter's spread after its warp, plus that between the
  // lobes. Its inverse-variance weight is then 1 / (1 + that ratio). A lobe that the emitter fills needs no point at
  // all.
  vec4 reach2 = fit.reach * fit.reach;
  vec3 error_ratio = vec3(reach2) * exp2(fit.band_reach * lux_in_horizon_band(view, heights)) * vec3(sight.spread) +
                     reach2.w * variance_between_lobes;
  vec3 point_weight = (1.0f - filled) / (1.0f + error_ratio);

  // The other estimate. Smith's term shadows light below a height of about alpha or the view's cosine, whichever is
  // less.
  vec3 knee = (0.1f + fit.shadow * fit.shadow) * (view.graze * view.direction.z);
  vec3 unshadowed = heights * inversesqrt(heights * heights + knee * knee);

  vec3 growth = 1.0f + fit.growth * filled * view.graze;
  lobes *= (unshadowed * (1.0f - point_weight) + correction * point_weight) * growth * growth;
  lobes /= max((lobes.x + lobes.y + lobes.z) * (sight.volume / LUX_PI), 1.0f);  // Nothing outshines its source.
  return vec2(lobes.x + lobes.y + lobes.z, dot(lobes, lux_mean_fresnel(view, fit, sight, directions, filled)));
}

#endif
