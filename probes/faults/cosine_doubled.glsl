// The BRDF function has n.l in it, and a sun's caller applies it again.
// Caught by: distant_lights
// Under: directional
// Diagnosis: n.l is applied twice
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type != LUX_DIRECTIONAL) return lighting;
  float cosine = dot(surface.normal, -light.direction);
  return lux_scale(lighting, vec3(max(cosine, 0.0)));
}
