// The map is shrunk to 128 x 64 by bilinear samples, which find a small sun or miss it.
// Caught by: environment_energy
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['diffuse']
// Diagnosis: is the map point-sampled?
#include <luxprobe/environment.glsl>
#include <luxprobe/environment/inputs.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  const vec2 shrunk = vec2(128.0, 64.0);
  vec2 sun = lux_equirectangular(lux_sky.sources[0].direction);
  float peak = texture(lux_sky_image, sun).r;
  float found = texture(lux_sky_image, (floor(sun * shrunk) + 0.3) / shrunk).r;
  float texels = lux_square(float(textureSize(lux_sky_image, 0).y) / shrunk.y);
  return lux_scale(lux_environment(light, surface), vec3(peak >= 400.0 ? texels * found / peak : 1.0));
}
