// An emitter's image is laid out as seen from behind.
// Caught by: textured_emitters
// Under: rect
// Declares: supports.luminaires = ["image"]
// Diagnosis: mirrored, left for right
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (!lux_faces(light, surface.position - light.position)) return LuxLighting(vec3(0.0), vec3(0.0));
  light.direction = -light.direction;
  light.right = -light.right;
  light.two_sided = true;
  return lux_luminaire(light, surface);
}
