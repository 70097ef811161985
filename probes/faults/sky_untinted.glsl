// The light's colour is dropped.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['specular']
// Diagnosis: the light's colour is lost
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  light.intensity = vec3(dot(light.intensity, vec3(0.2126, 0.7152, 0.0722)));
  return lux_environment(light, surface);
}
