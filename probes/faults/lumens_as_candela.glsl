// A point light's lumens are used as its candela.
// Caught by: unit_conversions
// Under: point
// Diagnosis: lumens taken as candela?
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_POINT) light.intensity *= 4.0 * LUX_PI;
  return lux_evaluate(light, surface);
}
