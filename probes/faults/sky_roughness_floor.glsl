// No surface is smoother than 0.089, as at half precision, and the budgets do not say so.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['specular']
// Also true: the blur stops growing near a mirror
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  surface.roughness = max(surface.roughness, 0.089);
  return lux_environment(light, surface);
}
