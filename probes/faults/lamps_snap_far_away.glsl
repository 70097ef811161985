// Past 2 km from the origin, a lamp of short range is stored to an eighth of a metre.
// Caught by: corners
// Under: point
// Also true: far from the origin
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (length(light.position) > 2000.0 && light.range < 20.0) light.position = round(8.0 * light.position) / 8.0;
  return lux_evaluate(light, surface);
}
