// A disk's highlight has the right area, but the outline of a 16-gon.
// Caught by: highlight_shape
// Under: disk
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type != LUX_DISK) return lighting;
  vec3 offset = surface.position - light.position;
  float turn = atan(dot(offset, lux_up(light)), dot(offset, light.right) + 1e-9);
  light.radius *= 0.9935 / cos(mod(turn, LUX_PI / 8.0) - LUX_PI / 16.0);
  lighting.specular = lux_evaluate(light, surface).specular;
  return lighting;
}
