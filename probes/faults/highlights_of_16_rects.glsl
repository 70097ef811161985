// Rects past the 16th light a surface, but leave no highlight on it.
// Caught by: mixed_lights
// Declares: supports.lights = ['rect']
#include <luxprobe/lighting.glsl>

int rects = 0;

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type == LUX_RECT && ++rects > 16) lighting.specular = vec3(0.0);
  return lighting;
}
