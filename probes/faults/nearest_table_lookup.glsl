// An emitter's table of 64 roughnesses is read without filtering.
// Caught by: continuity
// Under: rect
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (lux_is_emitter(light)) surface.roughness = round(surface.roughness * 63.0) / 63.0;
  return lux_evaluate(light, surface);
}
