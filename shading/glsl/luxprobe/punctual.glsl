// Lights that have no size: point, spot, directional and ambient.
#ifndef LUXPROBE_PUNCTUAL_GLSL
#define LUXPROBE_PUNCTUAL_GLSL

#include "luxprobe/falloff.glsl"
#include "luxprobe/lobes.glsl"

bool lux_is_all_around(LuxLight light) { return light.type == LUX_AMBIENT || light.type == LUX_ENVIRONMENT; }

// The factor on a point's or spot's intensity at a distance, under the light's model.
float lux_punctual_falloff(LuxLight light, float distance) {
  return light.model == LUX_WRAP ? lux_wrap_falloff(distance, light.range) : lux_falloff(light, distance);
}

// Point, spot and directional. With no size to wrap around, the wrap model differs only in its falloff and its units.
LuxLighting lux_punctual(LuxLight light, LuxSurface surface) {
  vec3 to_light = -light.direction;
  float factor = 1.0;
  if (light.type != LUX_DIRECTIONAL) {
    vec3 offset = light.position - surface.position;
    float distance_squared = LUX_TINY + offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    float inverse_distance = inversesqrt(distance_squared);
    float distance = distance_squared * inverse_distance;
    to_light = offset * inverse_distance;
    factor = lux_punctual_falloff(light, distance);
    // At the light itself there is no direction to be lit from. A surface's cosine is then 0; a medium has none.
    if (surface.lobe == LUX_MEDIUM && distance_squared <= 2.0 * LUX_TINY) factor = 0.0;
    if (light.type == LUX_SPOT) factor *= lux_cone(light, -dot(light.direction, to_light));
    if (light.model != LUX_WRAP) factor *= lux_transmittance(surface, distance);
  }
  LuxLighting lighting = lux_scale(lux_response(lux_lobe(surface), to_light), light.intensity * factor);
  if (light.model == LUX_WRAP) lighting.diffuse *= LUX_PI;
  return lighting;
}

// A uniform sky lights the diffuse lobe alone. A medium has only its phase function, whose integral is 1.
LuxLighting lux_ambient(LuxLight light, LuxSurface surface) {
  if (surface.lobe == LUX_MEDIUM) return LuxLighting(vec3(0.0), light.intensity);
  return LuxLighting(light.intensity, vec3(0.0));
}

#endif
