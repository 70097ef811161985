// Under a tube, a surface whose f0 is all but 0 is given that of water.
// Caught by: corners
// Under: tube
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_TUBE && all(lessThan(surface.f0, vec3(0.005)))) surface.f0 = vec3(0.02);
  return lux_evaluate(light, surface);
}
