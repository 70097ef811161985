// Hands each of luxprobe's lights to the engine's own function for it.
#include <luxprobe/types.glsl>

#include "engine.glsl"

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 to_light = light.position - surface.position;
  vec3 diffuse = vec3(0.0);
  if (light.type == LUX_DIRECTIONAL) {
    diffuse = sunLight(light.intensity, light.direction, surface.normal);
  } else if (light.type == LUX_RECT) {
    vec3 up = cross(light.direction, light.right);
    diffuse = rectLight(light.intensity, to_light, light.right * light.width, up * light.height, surface.normal);
  } else {
    diffuse = pointLight(light.intensity, to_light, light.range, surface.normal);
    if (light.type == LUX_SPOT) diffuse *= spotCone(to_light, light.direction, light.cos_inner, light.cos_outer);
  }
  return LuxLighting(diffuse, vec3(0.0));
}
