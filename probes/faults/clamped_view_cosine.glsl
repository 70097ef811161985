// The view is kept 0.1 above the surface, to stop fireflies.
// Caught by: whole_domain
// Under: point
// Diagnosis: at grazing views
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float cosine = dot(surface.normal, surface.view);
  if (cosine < 0.1) surface.view = sqrt(0.99) * lux_unit_square_to(surface.normal, surface.view) + 0.1 * surface.normal;
  return lux_evaluate(light, surface);
}
