// Real luminaires: rects and disks that show an image, and points and spots with a photometric profile.
// luminaires/bindings.glsl lists what they read. One draw can hold any profiles, and one image on one shape.
#ifndef LUXPROBE_LUMINAIRES_GLSL
#define LUXPROBE_LUMINAIRES_GLSL

#include "luxprobe/luminaires/profile.glsl"
#include "luxprobe/luminaires/textured.glsl"

// As lux_evaluate, for any light, with its image or profile.
LuxLighting lux_luminaire(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_POINT || light.type == LUX_SPOT)
    light.intensity *= lux_profile(light, surface.position - light.position);
  if (!lux_is_flat(light) || light.model == LUX_WRAP) return lux_evaluate(light, surface);

  surface = lux_condition(surface);
  bool is_sampled = light.model == LUX_SAMPLED || surface.lobe == LUX_MEDIUM;
  LuxLighting lighting = is_sampled ? lux_sampled_image(light, surface) : lux_physical_image(light, surface);
  float distance_squared = lux_nearest_distance_squared(light, surface.position - light.position);
  return lux_scale(lighting, vec3(lux_smooth_range_window(distance_squared, light.range)));
}

#endif
