// The nearest of five levels is read, with no blend between two.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['specular']
// Also true: the blur stops growing
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  surface.roughness = round(4.0 * surface.roughness) / 4.0;
  return lux_environment(light, surface);
}
