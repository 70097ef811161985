// A light's colour is read as BGR.
// Caught by: distant_lights
// Under: directional
// Diagnosis: red and blue are swapped
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.intensity = light.intensity.bgr;
  return lux_evaluate(light, surface);
}
