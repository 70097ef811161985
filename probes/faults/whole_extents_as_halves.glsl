// A rect's width and height are used as its half extents.
// Caught by: gltf_mapping
// Under: rect
// Diagnosis: whole extents taken as half extents
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.width *= 2.0;
  light.height *= 2.0;
  return lux_evaluate(light, surface);
}
