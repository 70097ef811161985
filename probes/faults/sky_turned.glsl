// The map is a quarter turn out.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['diffuse']
// Diagnosis: turned by 90 degrees, anticlockwise
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  vec3 forward = light.direction;
  light.direction = -light.right;
  light.right = forward;
  return lux_environment(light, surface);
}
