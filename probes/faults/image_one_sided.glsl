// An emitter with an image has no back.
// Caught by: textured_emitters
// Under: rect
// Declares: supports.luminaires = ["image"]
// Diagnosis: is two_sided ignored?
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.two_sided = false;
  return lux_luminaire(light, surface);
}
