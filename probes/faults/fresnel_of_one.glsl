// A spot's highlight leaves the Fresnel term out of its product.
// Caught by: spot_cone
// Under: spot
// Diagnosis: Fresnel is 1
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_SPOT) surface.f0 = vec3(1.0);
  return lux_evaluate(light, surface);
}
