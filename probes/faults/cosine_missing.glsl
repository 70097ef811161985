// A sun's light is masked by the horizon, but never multiplied by n.l.
// Caught by: distant_lights
// Under: directional
// Diagnosis: n.l is missing
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type != LUX_DIRECTIONAL) return lighting;
  float cosine = dot(surface.normal, -light.direction);
  return lux_scale(lighting, vec3(cosine > 0.0 ? 1.0 / cosine : 0.0));
}
