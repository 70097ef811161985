// A wide spot's penumbra is kept to at least 0.05 in cosine, unless its edge is hard.
// Caught by: corners
// Under: spot
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.cos_outer < 0.5 && light.cos_inner > light.cos_outer) {
    light.cos_inner = max(light.cos_inner, light.cos_outer + 0.05);
  }
  return lux_evaluate(light, surface);
}
