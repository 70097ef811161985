// A spot's frame is made from the world's up, and a narrow one that points straight down loses its inner angle.
// Caught by: corners
// Under: spot
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.direction.y == -1.0 && light.cos_outer > 0.94) light.cos_inner = light.cos_outer;
  return lux_evaluate(light, surface);
}
