// F90 falls with an f0 below 0.02, and the budgets do not say so.
// Caught by: environment_energy
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['specular']
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  float f90 = clamp(50.0 * surface.f0.g, 1e-3, 1.0);
  surface.f0 /= f90;
  return lux_scale(lux_environment(light, surface), vec3(f90));
}
