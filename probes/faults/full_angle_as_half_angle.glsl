// A cone's full angles are used as its half angles.
// Caught by: spot_cone
// Under: spot
// Diagnosis: the cone is twice as wide
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.cos_inner = 2.0 * light.cos_inner * light.cos_inner - 1.0;
  light.cos_outer = 2.0 * light.cos_outer * light.cos_outer - 1.0;
  return lux_evaluate(light, surface);
}
