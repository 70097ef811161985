// Every light has glTF's range window.
// Caught by: punctual_falloff
// Under: point
// Diagnosis: glTF's range window, not squared
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.falloff = LUX_FALLOFF_GLTF;
  return lux_evaluate(light, surface);
}
