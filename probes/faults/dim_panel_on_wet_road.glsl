// A large rect's highlight is halved on a smooth surface at a grazing view.
// Caught by: corners
// Under: rect
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  bool wet = surface.roughness < 0.2 && dot(surface.normal, surface.view) < 0.1;
  bool large = light.width > 0.1 * distance(light.position, surface.position);
  if (wet && large) lighting.specular *= 0.5;
  return lighting;
}
