// Ambient light adds f0 to the highlight.
// Caught by: distant_lights
// Under: ambient
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type == LUX_AMBIENT) lighting.specular = surface.f0 * light.intensity;
  return lighting;
}
