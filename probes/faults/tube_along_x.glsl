// A tube's highlight ignores the tube's rotation.
// Caught by: tube_highlight
// Under: tube
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type == LUX_TUBE) light.right = vec3(1.0, 0.0, 0.0);
  lighting.specular = lux_evaluate(light, surface).specular;
  return lighting;
}
