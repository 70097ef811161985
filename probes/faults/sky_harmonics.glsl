// Diffuse light comes from nine harmonics, which the budgets do not declare.
// Caught by: environment_energy
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['diffuse']
// Diagnosis: nine spherical harmonics
#include <luxprobe/environment.glsl>
#include <luxprobe/environment/inputs.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  vec3 diffuse = max(lux_harmonic_diffuse(lux_sky_frame(light) * surface.normal), 0.0);
  return LuxLighting(light.intensity * diffuse, lux_environment(light, surface).specular);
}
