// The map is clamped at 4096.
// Caught by: environment_energy
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['diffuse']
// Diagnosis: is the map clamped
#include <luxprobe/environment.glsl>
#include <luxprobe/environment/inputs.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  vec3 sun = texture(lux_sky_image, lux_equirectangular(lux_sky.sources[0].direction)).rgb;
  vec3 kept = lux_sky.source_count > 0 ? min(4096.0 / sun, 1.0) : vec3(1.0);
  return lux_scale(lux_environment(light, surface), kept);
}
