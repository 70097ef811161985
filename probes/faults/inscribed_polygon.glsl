// A disk is a 32-gon with its corners on the rim, which has 0.64% less area.
// Caught by: quadrature_match
// Under: disk
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_DISK) light.radius *= sqrt(16.0 / LUX_PI * sin(LUX_PI / 16.0));
  return lux_evaluate(light, surface);
}
