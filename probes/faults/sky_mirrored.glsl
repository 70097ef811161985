// The map's columns run the wrong way.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['diffuse']
// Diagnosis: do its columns run the wrong way?
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  surface.normal = reflect(surface.normal, light.right);
  surface.view = reflect(surface.view, light.right);
  return lux_environment(light, surface);
}
