// Light falls off with the distance, and not with its square.
// Caught by: punctual_falloff
// Under: point
// Diagnosis: the falloff is 1/d
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  bool punctual = light.type == LUX_POINT || light.type == LUX_SPOT;
  return lux_scale(lux_evaluate(light, surface), vec3(punctual ? distance(light.position, surface.position) : 1.0));
}
