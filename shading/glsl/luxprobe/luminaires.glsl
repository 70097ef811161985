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
  bool may_be_textured = lux_is_flat(light) && light.model != LUX_WRAP;
  bool is_sampled = light.model == LUX_SAMPLED || surface.lobe == LUX_MEDIUM;

  // Every call is inlined, and drivers are slow to compile a large shader, so lux_evaluate is called in one place.
  LuxLighting lighting = LuxLighting(vec3(0.0), vec3(0.0));
  if (!may_be_textured || !(is_sampled || surface.lobe == LUX_GGX)) {
    LuxLight plain = light;
    if (may_be_textured) plain.range = LUX_NO_RANGE;
    lighting = lux_evaluate(plain, surface);
  }
  if (!may_be_textured) return lighting;

  surface = lux_condition(surface);
  lighting = is_sampled ? lux_sampled_image(light, surface) : lux_physical_image(light, surface, lighting);
  return lux_within_range(lighting, light, surface);
}

#endif
