// A flat emitter shines along its +Z.
// Caught by: one_sided_facing
// Under: rect
// Diagnosis: the light shines backward
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (lux_is_flat(light)) light.direction = -light.direction;
  return lux_evaluate(light, surface);
}
