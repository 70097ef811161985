// Hands each of luxprobe's lights to the engine's own function for it.
#include "engine.hlsl"
#include "luxprobe.hlsli"

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float3 to_light = light.position - surface.position;
  LuxLighting lighting = (LuxLighting)0;
  if (light.type == LUX_DIRECTIONAL) {
    lighting.diffuse = sunLight(light.intensity, light.direction, surface.normal);
  } else if (light.type == LUX_RECT) {
    float3 up = cross(light.direction, light.right);
    lighting.diffuse = rectLight(light.intensity, to_light, light.right * light.width, up * light.height, surface.normal);
  } else {
    lighting.diffuse = pointLight(light.intensity, to_light, light.range, surface.normal);
    if (light.type == LUX_SPOT) lighting.diffuse *= spotCone(to_light, light.direction, light.cos_inner, light.cos_outer);
  }
  return lighting;
}
