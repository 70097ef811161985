// Emitters have no range, so one that was ranked as out of reach still shines.
// Caught by: slot_budget
// Under: point
// Under: rect
// Diagnosis: no range window
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.range = LUX_NO_RANGE;
  return lux_evaluate(light, surface);
}
