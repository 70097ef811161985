// An emitter's image has its columns along the height.
// Caught by: textured_emitters
// Under: rect
// Declares: supports.luminaires = ["image"]
// Diagnosis: turned by 90 degrees
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float width = light.width;
  light.width = light.height;
  light.height = width;
  light.right = lux_up(light);
  return lux_luminaire(light, surface);
}
