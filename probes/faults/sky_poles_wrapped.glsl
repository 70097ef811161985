// A mirror's lookup wraps from the map's top to its bottom.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['specular']
// Diagnosis: wrong only at the map's poles
#include <luxprobe/environment.glsl>
#include <luxprobe/environment/inputs.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_environment(light, surface);
  if (surface.roughness > 0.0) return lighting;
  vec2 place = lux_equirectangular(lux_sky_frame(light) * lux_mirror_direction(surface));
  vec2 half_texel = 0.5 / vec2(textureSize(lux_sky_image, 0));
  float beyond = max(0.5 - 0.5 * min(place.y, 1.0 - place.y) / half_texel.y, 0.0);
  vec4 seen = mix(texture(lux_sky_image, place), texture(lux_sky_image, vec2(place.x, 1.0 - place.y)), beyond);
  lighting.specular = light.intensity * seen.rgb;
  return lighting;
}
