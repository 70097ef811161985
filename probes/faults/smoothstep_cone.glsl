// Every cone fades by smoothstep.
// Caught by: spot_cone
// Under: spot
// Diagnosis: smoothstep
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.cone = LUX_CONE_SMOOTHSTEP;
  return lux_evaluate(light, surface);
}
