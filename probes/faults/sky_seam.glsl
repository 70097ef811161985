// A mirror's lookup is clamped at the map's ends.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['specular']
// Diagnosis: there is a seam
#include <luxprobe/environment.glsl>
#include <luxprobe/environment/inputs.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_environment(light, surface);
  if (surface.roughness > 0.0) return lighting;
  vec2 place = lux_equirectangular(lux_sky_frame(light) * lux_mirror_direction(surface));
  vec2 half_texel = 0.5 / vec2(textureSize(lux_sky_image, 0));
  lighting.specular = light.intensity * texture(lux_sky_image, clamp(place, half_texel, 1.0 - half_texel)).rgb;
  return lighting;
}
