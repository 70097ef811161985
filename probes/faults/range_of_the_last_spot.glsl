// An emitter that has no range is left with that of the spot before it.
// Caught by: mixed_lights
// Under: spot
// Under: rect
// Diagnosis: only where lights shine together
#include <luxprobe/lighting.glsl>

float last_range = LUX_NO_RANGE;

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_SPOT) last_range = light.range;
  if (lux_is_emitter(light) && light.range >= LUX_NO_RANGE) light.range = last_range;
  return lux_evaluate(light, surface);
}
