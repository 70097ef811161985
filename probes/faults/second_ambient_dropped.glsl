// There is room for only one ambient light.
// Caught by: mixed_lights
// Under: ambient
// Diagnosis: only where lights shine together
#include <luxprobe/lighting.glsl>

int ambients = 0;

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_AMBIENT && ++ambients > 1) light.intensity = vec3(0.0);
  return lux_evaluate(light, surface);
}
