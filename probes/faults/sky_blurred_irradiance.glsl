// Diffuse light is blurred by some degrees more than the cosine blurs it.
// Caught by: environment_energy
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['diffuse']
// Diagnosis: a surface beside the sun gets
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  vec3 across = lux_any_square_to(surface.normal);
  vec3 along = cross(surface.normal, across);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 6; ++i) {
    LuxSurface tilted = surface;
    tilted.normal = normalize(surface.normal + 0.2 * (across * cos(1.047 * i) + along * sin(1.047 * i)));
    sum += lux_environment(light, tilted).diffuse / 6.0;
  }
  return LuxLighting(sum, vec3(0.0));
}
