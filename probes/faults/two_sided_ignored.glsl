// No emitter has a second side.
// Caught by: one_sided_facing
// Under: rect
// Diagnosis: is two_sided ignored?
// Also true: black only behind the light
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.two_sided = false;
  return lux_evaluate(light, surface);
}
