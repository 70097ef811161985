// Every light has glTF's range window.
// Caught by: punctual_falloff
// Diagnosis: the range window is not squared
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.falloff == LUX_FALLOFF_WINDOWED) light.falloff = LUX_FALLOFF_GLTF;
  return lux_evaluate(light, surface);
}
