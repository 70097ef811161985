// A tube is a bare cylinder, with the light of its round ends left out.
// Caught by: light_editing
// Under: tube
// Also true: isolated black pixels
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float side = 2.0 * light.tube_length;
  return lux_scale(lux_evaluate(light, surface),
                   vec3(light.type == LUX_TUBE ? side / max(side + LUX_PI * light.radius, LUX_TINY) : 1.0));
}
