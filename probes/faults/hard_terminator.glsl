// A sphere is culled as soon as its centre sets.
// Caught by: sphere_wrap
// Under: sphere
// Diagnosis: is it culled by its centre?
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  bool has_set = light.type == LUX_SPHERE && dot(surface.normal, light.position - surface.position) < 0.0;
  return lux_scale(lux_evaluate(light, surface), vec3(has_set ? 0.0 : 1.0));
}
