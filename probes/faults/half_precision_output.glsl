// The result is clamped to the largest half float.
// Caught by: whole_domain
// Under: point
// Diagnosis: where it is bright
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  return LuxLighting(min(lighting.diffuse, 65504.0), min(lighting.specular, 65504.0));
}
