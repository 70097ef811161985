// Adds up what each lobe takes from the runs of an aperture's rows: from all of them, and from those that show.
#ifndef LUXPROBE_SHADOWS_TALLY_GLSL
#define LUXPROBE_SHADOWS_TALLY_GLSL

#include "luxprobe/lobes.glsl"
#include "luxprobe/shadows/aperture.glsl"

// The greatest length of a run, and distance between rows, in an aperture that is 2 wide. An image is read once a run.
#ifdef LUX_EMITTER_TEXEL
const float LUX_GRAIN = 0.125;
#else
const float LUX_GRAIN = 1.0;
#endif

// The factor of the emitter's image at a place in the aperture.
vec3 lux_tint(LuxLight light, LuxAperture aperture, vec3 place) {
#ifdef LUX_EMITTER_TEXEL
  if (lux_is_flat(light)) {
    vec3 offset = normalize(aperture.basis[0]) * place.x + normalize(aperture.basis[1]) * place.y;
    return LUX_EMITTER_TEXEL(light, vec2(dot(offset, light.right), dot(offset, lux_up(light))), LUX_GRAIN);
  }
#endif
  return vec3(1.0);
}

struct LuxTally {
  LuxLobe lobe;
  mat3 warped;  // The aperture's basis, in a space where the lobe is about as wide as a cosine.
  bool fades;   // Diffuse light is weighted by Fresnel.
  LuxLighting all;
  LuxLighting shown;
};

// The symmetric matrix that stretches a direction by 1 + its length, less the identity.
mat3 lux_stretch(vec3 direction) {
  return outerProduct(direction, direction * inversesqrt(dot(direction, direction) + LUX_TINY));
}

// About the mirror direction, the half vector's slope grows with the light's step along the surface, over twice the
// view's cosine. This only chooses where the true lobe is read, so it need not fit.
mat3 lux_lobe_warp(LuxLobe lobe) {
  LuxSurface surface = lobe.surface;
  if (surface.lobe == LUX_MEDIUM || surface.lobe == LUX_SHEEN || surface.lobe == LUX_FRESNEL_DIFFUSE) return mat3(1.0);
  vec2 alpha = vec2(lobe.alpha);
  vec3 tangent = lux_unit_square_to(surface.normal, surface.view);
  if (surface.lobe == LUX_ANISOTROPIC_GGX) {
    alpha.x = lobe.alpha_tangent;
    tangent = surface.tangent;
  } else if (surface.lobe != LUX_GGX) {
    alpha = vec2(sqrt(2.0 / (surface.shininess + 2.0)));
  }
  vec3 mirror = lux_mirror_direction(surface);
  vec2 gain = (1.0 / alpha - 1.0) / (2.0 * lobe.cos_view + 0.5 * alpha.y);
  return mat3(1.0) + lux_stretch(gain.x * lux_part_square_to(mirror, tangent)) +
         lux_stretch(gain.y * lux_part_square_to(mirror, cross(surface.normal, tangent)));
}

LuxTally lux_tally(LuxSurface surface, LuxAperture aperture, bool fades) {
  LuxLobe lobe = lux_lobe(lux_condition(surface));
  LuxLighting none = LuxLighting(vec3(0.0), vec3(0.0));
  return LuxTally(lobe, lux_lobe_warp(lobe) * aperture.basis, fades, none, none);
}

// On the straight run from `a` to `b`: the mean of 1 / |p|^4, and how far along it the centroid of that lies. Each term
// is written so that it keeps its digits as the run shrinks.
vec2 lux_run_moments(vec3 a, vec3 b) {
  vec4 from = lux_bearing(a);
  vec4 to = lux_bearing(b);
  float sum_squared = max(lux_length_squared(from.xyz + to.xyz), 1e-10);
  float gap_squared = 4.0 - sum_squared;
  float angle_over_sine = lux_angle_over_sine(sqrt(sum_squared));
  float even = (angle_over_sine + 1.0) / sum_squared * (from.w + to.w);
  float odd = (gap_squared > 0.02 ? (angle_over_sine - 1.0) / max(gap_squared, 0.02) : 1.0 / 6.0) * (from.w - to.w);
  vec2 ends = vec2(from.w * (even + odd), to.w * (even - odd));
  return vec2(0.5 * from.w * to.w * (ends.x + ends.y), ends.y / (ends.x + ends.y));
}

// Lambert's lobe is integrated exactly along the run. The other is read once, at the centroid of the warped cosine
// that stands for it, which is Gauss's rule for that weight.
void lux_count_run(inout LuxTally tally, LuxLight light, LuxAperture aperture, LuxRow row, float height, vec2 run,
                   bool shows) {
  mat2x3 ends = mat2x3(lux_place(row, run.x), lux_place(row, run.y));
  float area = height * (run.y - run.x);

  vec2 plain = lux_run_moments(aperture.basis * ends[0], aperture.basis * ends[1]);
  vec3 middle = mix(ends[0], ends[1], plain.y);
  vec3 diffuse = vec3(area * plain.x * max(dot(aperture.horizon, middle), 0.0));

  vec2 warped = lux_run_moments(tally.warped * ends[0], tally.warped * ends[1]);
  vec3 place = mix(ends[0], ends[1], warped.y);
  vec4 to_light = lux_bearing(aperture.basis * place);
  LuxLighting response = lux_response(tally.lobe, to_light.xyz);
  float solid_angle =
      area * (warped.x * lux_square(lux_length_squared(tally.warped * place))) * (to_light.w * to_light.w * to_light.w);
  vec3 specular = response.specular * solid_angle;
  if (tally.fades) diffuse *= lux_unreflected(tally.lobe.surface.view, lux_bearing(aperture.basis * middle).xyz);
  if (lux_is_flat(light)) specular *= lux_transmittance(tally.lobe.surface, aperture.reach / to_light.w);
  diffuse *= lux_tint(light, aperture, middle);
  specular *= lux_tint(light, aperture, place);

  tally.all = LuxLighting(tally.all.diffuse + diffuse, tally.all.specular + specular);
  if (shows) tally.shown = LuxLighting(tally.shown.diffuse + diffuse, tally.shown.specular + specular);
}

// A lobe that took nothing has no share of its own, and follows the diffuse one.
LuxLighting lux_shown_shares(LuxTally tally) {
  vec3 diffuse = tally.shown.diffuse / max(tally.all.diffuse, LUX_TINY);
  vec3 specular = tally.shown.specular / max(tally.all.specular, LUX_TINY);
  return LuxLighting(diffuse, mix(diffuse, specular, greaterThan(tally.all.specular, vec3(LUX_TINY))));
}

#endif
