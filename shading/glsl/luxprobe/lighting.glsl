// The core's one entry point. It needs no textures and no bindings; an engine puts the folder above this one on its
// include path.
#ifndef LUXPROBE_LIGHTING_GLSL
#define LUXPROBE_LIGHTING_GLSL

#include "luxprobe/physical.glsl"
#include "luxprobe/punctual.glsl"
#include "luxprobe/sampled.glsl"
#include "luxprobe/unfitted.glsl"
#include "luxprobe/wrap.glsl"

// A driver that runs both sides of every branch pays for the blend below on every anisotropic surface. Where
// lux_isotropy is 0 for all of them, define this as false.
#ifndef LUX_BLENDS_ANISOTROPY
#define LUX_BLENDS_ANISOTROPY true
#endif

// The part of lux_evaluate that depends on the surface alone. Some drivers move nothing out of a loop over lights, so
// such a loop is quicker with this before it and lux_evaluate_prepared within it.
LuxGloss lux_prepare(LuxSurface surface) { return lux_gloss(lux_condition(surface)); }

// Nearly isotropic GGX is blended toward the fitted highlight, so that the two meet at an anisotropy of 0.
LuxLighting lux_analytic_emitter(LuxLight light, LuxSurface surface, LuxGloss gloss) {
  bool may_blend = LUX_BLENDS_ANISOTROPY && surface.lobe == LUX_ANISOTROPIC_GGX;
  float isotropy = may_blend ? lux_isotropy(surface.roughness, surface.anisotropy) : 0.0;
  LuxLighting lighting = LuxLighting(vec3(0.0), vec3(0.0));
  if (surface.lobe == LUX_GGX || isotropy > 0.0) lighting = lux_physical_emitter(light, surface, gloss);
  if (surface.lobe == LUX_GGX) return lighting;
  LuxLighting unfitted = lux_unfitted_emitter(light, surface, gloss);
  return LuxLighting(unfitted.diffuse, mix(unfitted.specular, lighting.specular, isotropy));
}

// `gloss` must come from a surface of the same normal, view and roughness.
LuxLighting lux_evaluate_prepared(LuxLight light, LuxSurface surface, LuxGloss gloss) {
  if (light.type == LUX_AMBIENT) return lux_ambient(light, surface);
  surface = lux_condition(surface);
  if (!lux_is_emitter(light)) return lux_punctual(light, surface);
  if (light.model == LUX_WRAP) return lux_wrap_emitter(light, surface);

  // The classic lobes have no analytic form, and are sampled beside an exact diffuse.
  bool exact_diffuse = light.model == LUX_PHYSICAL && surface.lobe != LUX_MEDIUM;
  LuxLighting lighting = LuxLighting(vec3(0.0), vec3(0.0));
  if (exact_diffuse) lighting = lux_analytic_emitter(light, surface, gloss);
  if (!exact_diffuse || surface.lobe == LUX_PHONG || surface.lobe == LUX_BLINN_PHONG) {
    LuxLighting sampled = lux_sampled_emitter(light, surface);
    lighting = LuxLighting(exact_diffuse ? lighting.diffuse : sampled.diffuse, sampled.specular);
  }
  float distance_squared = lux_nearest_distance_squared(light, surface.position - light.position);
  return lux_scale(lighting, vec3(lux_smooth_range_window(distance_squared, light.range)));
}

// The light that one light sends from one surface to the eye. Set light.type, light.model and surface.lobe from
// constants where they are known, and the compiler drops every other path.
LuxLighting lux_evaluate(LuxLight light, LuxSurface surface) {
  return lux_evaluate_prepared(light, surface, lux_prepare(surface));
}

#endif
