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

// A shader that has only plain GGX under emitters compiles in half the time with this defined. Other lobes are then
// sampled there.
#ifdef LUX_SAMPLE_OTHER_LOBES
bool lux_is_analytic(int lobe) { return lobe == LUX_GGX; }
#define lux_analytic_emitter lux_physical_emitter
#else
bool lux_is_analytic(int lobe) { return lobe != LUX_PHONG && lobe != LUX_BLINN_PHONG && lobe != LUX_MEDIUM; }

// Nearly isotropic GGX is blended toward the fitted highlight, so that the two meet at an anisotropy of 0.
LuxLighting lux_analytic_emitter(LuxLight light, LuxSurface surface, LuxGloss gloss) {
  bool may_blend = LUX_BLENDS_ANISOTROPY && surface.lobe == LUX_ANISOTROPIC_GGX;
  float isotropy = may_blend ? lux_isotropy(surface.roughness, surface.anisotropy) : 0.0;
  LuxLighting lighting = LuxLighting(vec3(0.0), vec3(0.0));
  if (surface.lobe == LUX_GGX || isotropy > 0.0) lighting = lux_physical_emitter(light, surface, gloss);
  if (surface.lobe == LUX_GGX) return lighting;
  LuxLighting unfitted = lux_unfitted_emitter(light, surface);
  return LuxLighting(unfitted.diffuse, mix(unfitted.specular, lighting.specular, isotropy));
}
#endif

LuxLighting lux_within_range(LuxLighting lighting, LuxLight emitter, LuxSurface surface) {
  float distance_squared = lux_nearest_distance_squared(emitter, surface.position - emitter.position);
  return lux_scale(lighting, vec3(lux_smooth_range_window(distance_squared, emitter.range)));
}

// `gloss` must come from a surface of the same normal, view and roughness.
LuxLighting lux_evaluate_prepared(LuxLight light, LuxSurface surface, LuxGloss gloss) {
  if (light.type == LUX_AMBIENT) return lux_ambient(light, surface);
  surface = lux_condition(surface);
  if (!lux_is_emitter(light)) return lux_punctual(light, surface);
  if (light.model == LUX_WRAP) return lux_wrap_emitter(light, surface);

  // A lobe that has no analytic form is sampled, beside an exact diffuse if that is Lambert's.
  bool is_physical = light.model == LUX_PHYSICAL;
  bool is_analytic = is_physical && lux_is_analytic(surface.lobe);
  bool exact_diffuse =
      is_analytic || (is_physical && surface.lobe != LUX_MEDIUM && surface.lobe != LUX_FRESNEL_DIFFUSE);
  LuxLighting lighting = LuxLighting(vec3(0.0), vec3(0.0));
  if (exact_diffuse) lighting = lux_analytic_emitter(light, surface, gloss);
  if (!is_analytic) {
    LuxLighting sampled = lux_sampled_emitter(light, surface);
    lighting = LuxLighting(exact_diffuse ? lighting.diffuse : sampled.diffuse, sampled.specular);
  }
  return lux_within_range(lighting, light, surface);
}

// lux_evaluate for the lobe LUX_FRESNEL_DIFFUSE alone. An optimiser inlines every highlight before it drops those that
// a constant lobe rules out, and that takes it seconds.
LuxLighting lux_evaluate_fresnel_diffuse(LuxLight light, LuxSurface surface) {
  surface.lobe = LUX_FRESNEL_DIFFUSE;
  if (light.type == LUX_AMBIENT) return lux_ambient(light, surface);
  surface = lux_condition(surface);
  if (!lux_is_emitter(light)) return lux_punctual(light, surface);
  if (light.model == LUX_WRAP) return lux_wrap_emitter(light, surface);
  LuxLighting lighting = light.model == LUX_PHYSICAL ? LuxLighting(lux_broad_light(lux_fan(light, surface)), vec3(0.0))
                                                     : lux_sampled_emitter(light, surface);
  return lux_within_range(lighting, light, surface);
}

// The light that one light sends from one surface to the eye. Set light.type, light.model and surface.lobe from
// constants where they are known, and the compiler drops every other path.
LuxLighting lux_evaluate(LuxLight light, LuxSurface surface) {
  return lux_evaluate_prepared(light, surface, lux_prepare(surface));
}

#endif
