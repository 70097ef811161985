// An emitter's range runs from its centre, which cuts off the ends of a long one.
// Caught by: emitter_range
// Under: rect
// Diagnosis: an emitter's range from its centre
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (!lux_is_emitter(light)) return lux_evaluate(light, surface);
  float window = lux_smooth_range_window(lux_length_squared(light.position - surface.position), light.range);
  light.range = LUX_NO_RANGE;
  return lux_scale(lux_evaluate(light, surface), vec3(window));
}
