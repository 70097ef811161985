// A rect's width lies along its up axis.
// Caught by: wall_evenness
// Under: rect
// Diagnosis: width and height are swapped
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float width = light.width;
  light.width = light.height;
  light.height = width;
  return lux_evaluate(light, surface);
}
