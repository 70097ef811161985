// The light's intensity is divided by pi, and so is the lobe.
// Caught by: cie_171
// Under: rect
// Diagnosis: 1/pi applied twice?
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  return lux_scale(lux_evaluate(light, surface), vec3(1.0 / LUX_PI));
}
