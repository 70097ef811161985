// One shape's highlight is 2% too dark.
// Caught by: specular_accuracy
// Under: tube
// Diagnosis: 1.02 times too dark
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type == LUX_TUBE) lighting.specular /= 1.02;
  return lighting;
}
