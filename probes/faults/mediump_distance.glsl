// The square of a distance is mediump. That changes nothing on a desktop, but on a phone it overflows past 256 m.
// Caught by: whole_domain
// Under: point
// Diagnosis: mediump
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 offset = light.position - surface.position;
  float exact = max(dot(offset, offset), 1e-4);
  mediump float rounded = exact;
  return lux_scale(lux_evaluate(light, surface), vec3(exact / rounded));
}
