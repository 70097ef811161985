// A diameter is passed where a radius is wanted.
// Caught by: sphere_wrap
// Under: sphere
// Diagnosis: a diameter taken as a radius?
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.radius *= 2.0;
  return lux_evaluate(light, surface);
}
