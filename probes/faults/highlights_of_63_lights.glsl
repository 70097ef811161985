// Only the first 63 lights have a highlight.
// Caught by: mixed_lights
// Under: point
// Diagnosis: only where lights shine together
#include <luxprobe/lighting.glsl>

int lights = 0;

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (++lights > 63) lighting.specular = vec3(0.0);
  return lighting;
}
