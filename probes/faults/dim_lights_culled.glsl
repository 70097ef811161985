// A light that adds little is skipped, though a thousand of them add much.
// Caught by: many_lights
// Under: point
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  return lux_scale(lighting, vec3(lighting.diffuse.g < 1e-3 ? 0.0 : 1.0));
}
