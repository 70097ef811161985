// A light's linear tint is decoded as if it were sRGB.
// Caught by: punctual_falloff
// Under: point
// Diagnosis: decoded from sRGB
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float top = max(max(light.intensity.r, light.intensity.g), max(light.intensity.b, LUX_TINY));
  vec3 tint = light.intensity / top;
  light.intensity = top * mix(pow((tint + 0.055) / 1.055, vec3(2.4)), tint / 12.92, lessThan(tint, vec3(0.04045)));
  return lux_evaluate(light, surface);
}
