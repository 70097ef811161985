// An emitter's highlight is tinted by f0 at every angle.
// Caught by: furnace
// Under: rect
// Diagnosis: no Fresnel; if that is meant, declare fresnel = "none"
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (!lux_is_emitter(light)) return lux_evaluate(light, surface);
  vec3 f0 = surface.f0;
  surface.f0 = vec3(1.0);
  LuxLighting lighting = lux_evaluate(light, surface);
  lighting.specular *= f0;
  return lighting;
}
