// The tangent is the view's part square to the normal, normalised without a guard.
// Caught by: degenerate_geometry
// Under: rect
// Diagnosis: where the view is exactly along the normal
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (!lux_is_emitter(light)) return lux_evaluate(light, surface);
  float cosine = dot(surface.view, surface.normal);
  vec3 tangent = normalize(surface.view - cosine * surface.normal);
  LuxLighting lighting = lux_evaluate(light, surface);
  if (cosine > 0.0) lighting.specular *= dot(tangent, tangent);
  return lighting;
}
