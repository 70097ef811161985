// A point light takes the Fresnel term of environment light.
// Caught by: whole_domain
// Under: point
// Diagnosis: Fresnel is taken on n.v
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type != LUX_POINT) return lux_evaluate(light, surface);
  vec3 fresnel = mix(surface.f0, vec3(1.0), pow(1.0 - clamp(dot(surface.normal, surface.view), 0.0, 0.999), 5.0));
  surface.f0 = vec3(1.0);
  LuxLighting lighting = lux_evaluate(light, surface);
  lighting.specular *= fresnel;
  return lighting;
}
