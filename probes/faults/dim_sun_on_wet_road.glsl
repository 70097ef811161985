// A sun's highlight is a twentieth too dim on a smooth surface at a grazing view.
// Caught by: corners
// Under: directional
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  float cos_view = dot(surface.normal, surface.view);
  bool wet = surface.roughness < 0.12 && cos_view > 0.0 && cos_view < 0.05;
  if (wet && light.type == LUX_DIRECTIONAL) lighting.specular *= 0.95;
  return lighting;
}
