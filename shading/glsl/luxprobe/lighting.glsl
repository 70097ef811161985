// The core's one entry point. It needs no textures and no bindings; an engine puts the folder above this one on its
// include path.
#ifndef LUXPROBE_LIGHTING_GLSL
#define LUXPROBE_LIGHTING_GLSL

#include "luxprobe/physical.glsl"
#include "luxprobe/punctual.glsl"
#include "luxprobe/sampled.glsl"
#include "luxprobe/wrap.glsl"

// The light that one light sends from one surface to the eye. Set light.type, light.model and surface.lobe from
// constants where they are known, and the compiler drops every other path.
LuxLighting lux_evaluate(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_AMBIENT) return lux_ambient(light, surface);
  surface = lux_condition(surface);
  if (!lux_is_emitter(light)) return lux_punctual(light, surface);
  if (light.model == LUX_WRAP) return lux_wrap_emitter(light, surface);

  // Only Lambert and GGX have analytic forms; any other lobe is sampled, beside an exact diffuse.
  bool exact_diffuse = light.model == LUX_PHYSICAL && surface.lobe != LUX_MEDIUM;
  LuxLighting lighting = LuxLighting(vec3(0.0), vec3(0.0));
  if (exact_diffuse) lighting = lux_physical_emitter(light, surface);
  if (!exact_diffuse || surface.lobe != LUX_GGX) {
    LuxLighting sampled = lux_sampled_emitter(light, surface);
    lighting = LuxLighting(exact_diffuse ? lighting.diffuse : sampled.diffuse, sampled.specular);
  }
  float distance_squared = lux_nearest_distance_squared(light, surface.position - light.position);
  return lux_scale(lighting, vec3(lux_smooth_range_window(distance_squared, light.range)));
}

#endif
