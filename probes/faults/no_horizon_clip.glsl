// The part of an emitter that is below the horizon takes light away.
// Caught by: quadrature_match
// Under: rect
// Diagnosis: below the horizon
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (!lux_is_emitter(light)) return lighting;
  surface.normal = -surface.normal;
  lighting.diffuse = max(lighting.diffuse - lux_evaluate(light, surface).diffuse, 0.0);
  return lighting;
}
