// Shafts of light in fog.
#ifndef LUXPROBE_SHADOWED_FOG_GLSL
#define LUXPROBE_SHADOWED_FOG_GLSL

#include "luxprobe/shadows.glsl"

// The glow is gathered with no shadow, and then scaled. So this file comes in place of fog.glsl, not after it.
#undef LUX_EVALUATE
#define LUX_EVALUATE lux_unshadowed
#include "luxprobe/fog.glsl"

// Along each ray, for each light. A shaft's edge is placed to half a step, which is about 0.2% of the ray's glow.
const int LUX_SHAFT_STEPS = 256;

// One ray from a point in the air to the light, and how much of the glow it stands for. Each step along the view takes
// another part of an emitter, so that together they make a lattice over the view and the emitter.
LuxSample lux_shaft_sample(LuxLight light, LuxSurface air, int step) {
  float index = float(step * 99 % LUX_SHAFT_STEPS);  // 99 / 256 is near the golden section.
  float angle = 2.0 * LUX_PI * (fract(0.381966 * index) - 0.5);
  vec2 spoke = vec2(cos(angle), sin(angle));
  if (light.type == LUX_DIRECTIONAL) {
    vec3 across = lux_any_square_to(light.direction);
    vec2 place = light.radius * sqrt((index + 0.5) / float(LUX_SHAFT_STEPS)) * spoke;
    vec3 to_light =
        mat3(across, cross(across, light.direction), -light.direction) * vec3(place, sqrt(1.0 - dot(place, place)));
    return LuxSample(to_light, LUX_NO_RANGE, lux_phase(air.anisotropy, to_light, air.view));
  }
  vec3 offset = light.position - air.position;
  if (!lux_is_emitter(light)) {
    return LuxSample(offset, 1.0, dot(lux_unshadowed(light, air).specular, vec3(1.0)));
  }
  light.samples = LUX_SHAFT_STEPS;
  LuxPattern pattern = lux_pattern(light, air);
  if (pattern.inside) return LuxSample(air.view, 0.0, 1.0 / max(lux_shown_area(light), LUX_MIN_AREA));
  LuxSample ray = lux_sample(light, pattern, index, spoke);
  ray.weight *= lux_phase(air.anisotropy, ray.to_light, air.view) * lux_transmittance(air, ray.distance) *
                lux_smooth_range_window(lux_nearest_distance_squared(light, -offset), light.range);
  return ray;
}

// As lux_fog_glow, in the shadow of the light's occluders.
vec3 lux_shadowed_fog_glow(LuxLight light, LuxFog fog, vec3 eye, vec3 direction, float distance) {
  vec3 glow = lux_fog_glow(light, fog, eye, direction, distance);
  if (glow == vec3(0.0) || lux_is_all_around(light)) return glow;

  LuxFogPath path = lux_fog_path(light, fog, eye, direction, distance);
  LuxSurface air = lux_air(fog, direction);
  vec2 sums = vec2(0.0);  // Of what shows, and of all.
  for (int i = 0; i < LUX_SHAFT_STEPS; ++i) {
    vec2 place = lux_fog_place(path, fog, (float(i) + 0.5) / float(LUX_SHAFT_STEPS));
    air.position = eye + place.x * direction;
    LuxSample ray = lux_shaft_sample(light, air, i);
    sums += place.y * ray.weight * vec2(lux_is_in_sight(light, air.position, ray.to_light, ray.distance), 1.0);
  }
  return glow * (sums.x / max(sums.y, LUX_TINY));
}

#endif
