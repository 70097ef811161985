// Lambert's lobe is not divided by pi.
// Caught by: unit_conversions
// Diagnosis: a missing 1/pi?
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  lighting.diffuse *= LUX_PI;
  return lighting;
}
