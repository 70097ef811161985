// A spot's lumens are squeezed into its cone, so narrowing it makes it brighter.
// Caught by: spot_cone
// Under: spot
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  return lux_scale(lux_evaluate(light, surface), vec3(light.type == LUX_SPOT ? 0.5 / (1.0 - light.cos_outer) : 1.0));
}
