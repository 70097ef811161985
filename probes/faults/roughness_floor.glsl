// Roughness is kept above 0.089, as for half floats.
// Caught by: specular_accuracy
// Under: rect
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  surface.roughness = max(surface.roughness, 0.089);
  return lux_evaluate(light, surface);
}
