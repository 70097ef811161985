// The array of spots has sixteen places.
// Caught by: mixed_lights
// Under: spot
// Under: point
// Under: directional
// Under: ambient
// Under: sphere
// Under: rect
// Diagnosis: only where lights shine together
#include <luxprobe/lighting.glsl>

int spots = 0;

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  bool fits = light.type != LUX_SPOT || ++spots <= 16;
  return lux_scale(lux_evaluate(light, surface), vec3(fits ? 1.0 : 0.0));
}
