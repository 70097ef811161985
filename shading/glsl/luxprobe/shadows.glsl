// Shadows from the scene's triangles, for every light that has a direction, with no noise and no bias to set. It reads
// one texture, which lux::shadow_trees fills; see docs/shadows.md.
//
// Each lobe's unshadowed light is scaled by the share of it that shows, as in Heitz, Hill and McGuire 2018, "Combining
// Analytic Direct Illumination and Stochastic Shadows". Where nothing is in the way, the result is lux_evaluate's.
#ifndef LUXPROBE_SHADOWS_GLSL
#define LUXPROBE_SHADOWS_GLSL

#include "luxprobe/lighting.glsl"
#include "luxprobe/shadows/dense.glsl"
#include "luxprobe/shadows/ray.glsl"
#include "luxprobe/shadows/sweep.glsl"

#ifdef LUX_OPEN_LIGHT
#define LUX_OPEN_FRESNEL_DIFFUSE LUX_OPEN_LIGHT
#else
#define LUX_OPEN_LIGHT lux_evaluate
#define LUX_OPEN_FRESNEL_DIFFUSE lux_evaluate_fresnel_diffuse
#endif

// A directional light's `radius` is the sine of half its width.
bool lux_is_wide_sun(LuxLight light) { return light.type == LUX_DIRECTIONAL && light.radius > 0.0; }

// A wide sun is a sphere of the same apparent size, which lies beyond any medium.
LuxLight lux_sun_as_sphere(LuxLight light) {
  light.type = LUX_SPHERE;
  light.position = -light.direction;
  light.radius = max(light.radius, LUX_LEAST_APERTURE);
  light.intensity /= lux_shown_area(light);
  light.range = LUX_NO_RANGE;
  return light;
}

LuxSurface lux_under_the_sun(LuxSurface surface) {
  surface.position = vec3(0.0);
  surface.extinction = 0.0;
  return surface;
}

LuxLighting lux_same_share(bool shows) { return LuxLighting(vec3(shows), vec3(shows)); }

LuxLighting lux_soft_visibility(LuxLight light, LuxSurface surface, bool fades) {
  // From inside an emitter, every ray meets it at once.
  if (lux_is_solid(light) &&
      lux_nearest_distance_squared(light, surface.position - light.position) <= lux_square(1e-6 * light.radius)) {
    return lux_same_share(true);
  }
  LuxAperture aperture = lux_aperture(light, surface);
  int count = lux_gather(light, surface, aperture);
  if (count <= 0) return lux_same_share(count == 0);

  LuxTally empty = lux_tally(surface, aperture, fades);
  LuxTally tally = empty;
  if (count == LUX_TOO_MANY || !lux_sweep(tally, light, aperture, count)) {
    tally = empty;
    lux_trace_rows(tally, light, surface.position, aperture);
  }
  return lux_shown_shares(tally);
}

// With `fades`, diffuse light is weighted by Fresnel whatever the surface's lobe.
LuxLighting lux_visibility(LuxLight light, LuxSurface surface, bool fades) {
  if (lux_is_emitter(light) || lux_is_wide_sun(light)) return lux_soft_visibility(light, surface, fades);
  if (lux_is_all_around(light)) return lux_same_share(true);
  bool distant = light.type == LUX_DIRECTIONAL;
  vec3 to_light = distant ? -light.direction : light.position - surface.position;
  return lux_same_share(lux_is_in_sight(light, surface.position, to_light, distant ? LUX_NO_RANGE : 1.0));
}

// The share of each lobe's light that gets past the light's occluders, from 0 to 1.
LuxLighting lux_visibility(LuxLight light, LuxSurface surface) {
  return lux_visibility(light, surface, surface.lobe == LUX_FRESNEL_DIFFUSE);
}

LuxLighting lux_unshadowed(LuxLight light, LuxSurface surface) {
  return lux_is_wide_sun(light) ? lux_evaluate(lux_sun_as_sphere(light), lux_under_the_sun(surface))
                                : LUX_OPEN_LIGHT(light, surface);
}

LuxLighting lux_in_shadow(LuxLighting open, LuxLight light, LuxSurface surface, bool fades) {
  if (open.diffuse + open.specular == vec3(0.0)) return open;
  LuxLighting share = lux_visibility(light, surface, fades);
  return LuxLighting(open.diffuse * share.diffuse, open.specular * share.specular);
}

// As lux_evaluate, in the shadow of the light's occluders.
LuxLighting lux_shadowed(LuxLight light, LuxSurface surface) {
  return lux_in_shadow(lux_unshadowed(light, surface), light, surface, surface.lobe == LUX_FRESNEL_DIFFUSE);
}

// Both layers of glTF's dielectric for the price of one shadow: the Fresnel-weighted diffuse, and GGX's highlight.
LuxLighting lux_shadowed_dielectric(LuxLight light, LuxSurface surface) {
  surface.lobe = LUX_FRESNEL_DIFFUSE;
  vec3 diffuse = lux_is_wide_sun(light)
                     ? lux_evaluate_fresnel_diffuse(lux_sun_as_sphere(light), lux_under_the_sun(surface)).diffuse
                     : LUX_OPEN_FRESNEL_DIFFUSE(light, surface).diffuse;
  surface.lobe = LUX_GGX;
  return lux_in_shadow(LuxLighting(diffuse, lux_unshadowed(light, surface).specular), light, surface, true);
}

#endif
