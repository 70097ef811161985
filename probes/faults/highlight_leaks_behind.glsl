// The one-sided test guards the diffuse lobe alone.
// Caught by: one_sided_facing
// Under: rect
// Diagnosis: lit from behind
// Also true: behind the light
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  light.two_sided = true;
  lighting.specular = lux_evaluate(light, surface).specular;
  return lighting;
}
