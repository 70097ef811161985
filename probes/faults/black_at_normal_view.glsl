// A tangent is NaN where the view equals the normal, and a clamp turns the light to 0.
// Caught by: wall_evenness
// Under: rect
// Diagnosis: where the view is exactly along the normal
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  bool head_on = light.type == LUX_RECT && surface.view == surface.normal;
  return lux_scale(lux_evaluate(light, surface), vec3(head_on ? 0.0 : 1.0));
}
