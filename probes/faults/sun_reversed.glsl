// A directional light's direction is taken as pointing to it.
// Caught by: distant_lights
// Under: directional
// Diagnosis: the light shines backward
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_DIRECTIONAL) light.direction = -light.direction;
  return lux_evaluate(light, surface);
}
