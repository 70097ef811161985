// Spots past the 24th light a surface, but leave no highlight on it.
// Caught by: mixed_lights
// Under: spot
// Under: point
// Under: directional
// Under: ambient
// Diagnosis: only where lights shine together
#include <luxprobe/lighting.glsl>

int spots = 0;

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type == LUX_SPOT && ++spots > 24) lighting.specular = vec3(0.0);
  return lighting;
}
