// Disks are not supported, and are dropped without a word.
// Caught by: gltf_mapping
// Under: disk
// Diagnosis: all black
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  return lux_scale(lux_evaluate(light, surface), vec3(light.type == LUX_DISK ? 0.0 : 1.0));
}
