// The BRDF is clamped to 1, as if it were a reflectance.
// Caught by: whole_domain
// Under: point
// Diagnosis: the BRDF is saturated
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type == LUX_POINT) lighting.specular = min(lighting.specular, LUX_PI * lighting.diffuse);
  return lighting;
}
