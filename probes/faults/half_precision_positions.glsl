// Positions pass through a G-buffer of half floats.
// Caught by: invariance
// Under: point
// Also true: far from the origin
// Also true: isolated black pixels
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  surface.position.xy = unpackHalf2x16(packHalf2x16(surface.position.xy));
  surface.position.z = unpackHalf2x16(packHalf2x16(surface.position.zz)).x;
  return lux_evaluate(light, surface);
}
