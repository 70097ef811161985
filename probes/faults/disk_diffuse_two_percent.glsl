// One shape's diffuse light is 2% too bright.
// Caught by: whole_domain
// Under: disk
// Diagnosis: 1.02 times too bright
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type == LUX_DISK) lighting.diffuse *= 1.02;
  return lighting;
}
