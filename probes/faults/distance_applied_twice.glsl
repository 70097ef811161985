// A rect's form factor falls off by itself, and then gets a point light's attenuation too.
// Caught by: wall_evenness
// Under: rect
// Diagnosis: 1/d^4
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float squared = light.type == LUX_RECT ? lux_length_squared(light.position - surface.position) : 1.0;
  return lux_scale(lux_evaluate(light, surface), vec3(1.0 / max(squared, 1e-12)));
}
