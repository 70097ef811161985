// The sky is added once by the lights' pass, and again by the probes'.
// Caught by: environment_energy
// Declares: supports.lights = ['environment']
// Diagnosis: is the sky added twice?
#include <luxprobe/environment.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  return lux_scale(lux_environment(light, surface), vec3(2.0));
}
