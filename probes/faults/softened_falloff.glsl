// A bias that is meant for centimetres is added to the square of metres.
// Caught by: punctual_falloff
// Under: point
// Diagnosis: 1/(d^2 + 1)
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type != LUX_POINT && light.type != LUX_SPOT) return lux_evaluate(light, surface);
  float squared = lux_length_squared(light.position - surface.position);
  light.falloff = LUX_FALLOFF_WINDOWED;
  return lux_scale(lux_evaluate(light, surface), vec3(max(squared, 1e-4) / (squared + 1.0)));
}
