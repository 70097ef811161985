// What the shapes lay out their samples with, for the sampled model.
#ifndef LUXPROBE_SAMPLING_GLSL
#define LUXPROBE_SAMPLING_GLSL

#include "luxprobe/emitter.glsl"

// Sample `index` of `count` in the square from -1 to 1: evenly spaced in x, and by the golden ratio in y. It covers a
// thin strip better than a grid does, and pairs of samples balance about the centre.
vec2 lux_square_sample(float index, float count) {
  float from_middle = index - 0.5f * (count - 1.0f);
  return vec2(2.0f * from_middle / count, 2.0f * fract(0.5f + 0.618034f * from_middle) - 1.0f);
}

// Turns a unit vector by the golden angle, which lays samples on Vogel's spiral with no call of sin or cos.
vec2 lux_next_spoke(vec2 spoke) { return lux_turned(spoke, vec2(-0.73736888f, 0.67549029f)); }

// Fog reaches right up to an emitter, where fixed samples would show as dots. So for a medium they crowd toward the
// nearest point, `focus` metres along an axis and `distance` away. Returns the new place, again from -1 to 1, and the
// factor on its weight.
vec2 lux_crowd(float place, float half_extent, float focus, float distance) {
  half_extent = max(half_extent, 1e-12f);
  focus = clamp(focus / half_extent, -1.0f, 1.0f);
  float scale = clamp(distance / half_extent, 1e-3f, 20.0f);
  vec2 bounds = lux_asinh((vec2(-1.0f, 1.0f) - focus) / scale);
  float growth = exp(mix(bounds.x, bounds.y, 0.5f + 0.5f * place));
  return vec2(focus, 0.0f) +
         0.5f * scale * vec2(growth - 1.0f / growth, (growth + 1.0f / growth) * 0.5f * (bounds.y - bounds.x));
}

struct LuxSample {
  vec3 to_light;  // Unit.
  float distance;
  float weight;  // Lux at normal incidence, for each unit of LuxPattern.strength.
};

// What the samples of one emitter, seen from one point, have in common.
struct LuxPattern {
  vec3 to_centre;
  vec3 strength;  // The peak candela; or the luminance, for a point inside.
  bool inside;
  bool crowded;
  float nearest_distance;
  float count;
  mat3 frame;  // Its third axis runs along the line of sight to a sphere, or to the nearest point of a tube's axis.
  float cap;   // Sphere: 1 - cos of its half angle. Tube: sin^2 of the half angle of the visible part of an end.
  // Of a tube alone:
  float end_count;    // How many samples go to the two round ends.
  float end_weight;   // Of each.
  float side_weight;  // Of each of the rest.
  vec3 side_normal;   // Of the line on the side that faces the surface.
  float side_sine;    // Of the half angle of the visible part of the side.
};

LuxPattern lux_flat_pattern(LuxLight light, LuxPattern pattern) {
  pattern.frame = mat3(light.right, lux_up(light), light.direction);
  if (!lux_faces(light, -pattern.to_centre)) pattern.strength = vec3(0.0f);
  return pattern;
}

// For a shape whose nearest part is a ball of the light's radius, at `to_ball`. Leaves the squared sine of that ball's
// half angle in `cap`.
LuxPattern lux_round_pattern(LuxLight light, LuxPattern pattern, vec3 to_ball, vec3 normal) {
  float distance_squared = dot(to_ball, to_ball);
  pattern.cap = light.radius * light.radius / max(distance_squared, max(light.radius * light.radius, LUX_TINY));
  pattern.inside = distance_squared <= max(light.radius * light.radius, LUX_TINY);
  if (pattern.inside) pattern.strength = light.radius > 0.0f ? light.intensity : vec3(0.0f);

  vec3 sight = pattern.inside ? normal : lux_normalize_or(to_ball, normal);
  vec3 across = lux_unit_square_to(sight, light.right);  // It turns smoothly with the sight, and so leaves no seam.
  pattern.frame = mat3(across, cross(sight, across), sight);
  return pattern;
}

// A point on the emitter, whose normal is `normal` and which shows `share` of the greatest area when it faces us.
LuxSample lux_sample_at(vec3 to_point, vec3 normal, float share) {
  float distance_squared = max(dot(to_point, to_point), 1e-20f);
  float inverse_distance = inversesqrt(distance_squared);
  vec3 to_light = to_point * inverse_distance;
  return LuxSample(to_light, distance_squared * inverse_distance,
                   share * max(-dot(normal, to_light), 0.0f) * inverse_distance * inverse_distance);
}

// The sample at `place` in a flat emitter's plane, which stands for `share` times as much area as the mean one does.
LuxSample lux_flat_sample(LuxLight light, LuxPattern pattern, vec2 place, float share) {
  vec3 lit_face = dot(pattern.to_centre, light.direction) > 0.0f ? -light.direction : light.direction;
  return lux_sample_at(pattern.to_centre + pattern.frame * vec3(place, 0.0f), lit_face, share / pattern.count);
}

// Where in that plane crowded samples gather.
vec2 lux_flat_focus(LuxLight light, LuxPattern pattern) {
  return vec2(lux_nearest_point(light, -pattern.to_centre) * pattern.frame);
}

// Evenly over the directions within a cone about the frame's third axis, where `cap` is 1 - cos of its half angle.
vec3 lux_cone_direction(LuxPattern pattern, float cap, float index, vec2 spoke) {
  float drop = cap * (index + 0.5f) / pattern.count;
  return pattern.frame * vec3(sqrt(drop * (2.0f - drop)) * spoke, 1.0f - drop);
}

#endif
