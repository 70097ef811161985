// Perceptual roughness is used as alpha.
// Caught by: tube_highlight
// Under: point
// Under: tube
// Diagnosis: is roughness not squared?
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  surface.roughness = sqrt(surface.roughness);
  return lux_evaluate(light, surface);
}
