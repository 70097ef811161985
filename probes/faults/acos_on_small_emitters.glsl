// The angle of a rect's edge is taken with acos, which has no digits left near 1.
// Caught by: point_equivalence
// Under: rect
// Diagnosis: does acos or a difference lose the digits?
#include <luxprobe/lighting.glsl>

vec3 edge(vec3 from, vec3 to) {
  return acos(min(dot(normalize(from), normalize(to)), 1.0)) * lux_normalize_or(cross(from, to), vec3(0.0));
}

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type != LUX_RECT || lighting.diffuse == vec3(0.0)) return lighting;
  vec3 centre = light.position - surface.position;
  vec3 x = 0.5 * light.width * light.right;
  vec3 y = 0.5 * light.height * lux_up(light);
  float lowest = dot(centre, surface.normal) - abs(dot(x, surface.normal)) - abs(dot(y, surface.normal));
  if (lowest < 0.0) return lighting;  // The core clips it.
  vec3 sum = edge(centre - x - y, centre + x - y) + edge(centre + x - y, centre + x + y) +
             edge(centre + x + y, centre - x + y) + edge(centre - x + y, centre - x - y);
  lighting.diffuse = light.intensity * abs(dot(sum, surface.normal)) / (2.0 * LUX_PI);
  lighting.diffuse *= lux_smooth_range_window(lux_nearest_distance_squared(light, -centre), light.range);
  return lighting;
}
