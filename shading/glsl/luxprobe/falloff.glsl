// How a light fades with distance and angle. The host library compiles this file as C++, so it keeps to the subset
// that the two languages share.
#ifndef LUXPROBE_FALLOFF_GLSL
#define LUXPROBE_FALLOFF_GLSL

#include "luxprobe/types.glsl"

float lux_saturate(float x) { return clamp(x, 0.0f, 1.0f); }

// 1 at the light, and 0 from `range` on.
float lux_range_window(float distance_squared, float range) {
  float ratio_squared = min(distance_squared / (range * range), 1.0f);
  return 1.0f - ratio_squared * ratio_squared;
}

// The window squared, which also meets 0 with no slope (Karis 2013).
float lux_smooth_range_window(float distance_squared, float range) {
  float window = lux_range_window(distance_squared, range);
  return window * window;
}

// Lux per candela of a point or spot light.
float lux_falloff(LuxLight light, float distance) {
  float distance_squared = distance * distance;
  float window = light.falloff == LUX_FALLOFF_GLTF ? lux_range_window(distance_squared, light.range)
                                                   : lux_smooth_range_window(distance_squared, light.range);
  // No real lamp is a point, so the inverse square stops growing at 1 cm. The classic floor only keeps Kc = 0 finite.
  float inverse_square = max(distance_squared, 1e-4f);
  float classic =
      max(light.attenuation.x + light.attenuation.y * distance + light.attenuation.z * distance_squared, 1e-12f);
  return window / (light.falloff == LUX_FALLOFF_CLASSIC ? classic : inverse_square);
}

// The wrap model's whole falloff: it has no inverse square.
float lux_wrap_falloff(float distance, float range) {
  float remaining = lux_saturate(1.0f - distance / range);
  return remaining * remaining;
}

// The share of a spot's candela that leaves at an angle to its axis.
float lux_cone(LuxLight light, float cos_angle) {
  float least_penumbra = light.falloff == LUX_FALLOFF_GLTF ? 1e-3f : 1e-4f;  // Lets inner equal outer.
  float t = lux_saturate((cos_angle - light.cos_outer) / max(light.cos_inner - light.cos_outer, least_penumbra));
  if (light.cone == LUX_CONE_SMOOTHSTEP) return t * t * (3.0f - 2.0f * t);
  return light.cone == LUX_CONE_LINEAR ? t : t * t;
}

#endif
