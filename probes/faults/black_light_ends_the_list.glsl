// A light that is switched off is taken for the end of the list.
// Caught by: mixed_lights
// Under: point
// Diagnosis: only where lights shine together
#include <luxprobe/lighting.glsl>

bool ended = false;

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  ended = ended || light.intensity == vec3(0.0);
  return lux_scale(lux_evaluate(light, surface), vec3(ended ? 0.0 : 1.0));
}
