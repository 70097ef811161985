// What the shapes describe themselves with, for the wrap model.
#ifndef LUXPROBE_GLOW_GLSL
#define LUXPROBE_GLOW_GLSL

#include "luxprobe/emitter.glsl"

// The one point light that stands for an emitter.
struct LuxGlow {
  vec3 to_light;        // Of any length.
  float apparent_size;  // The half size over the distance; at most 1.
  bool shines;          // One of no size does not, at its own place.
};

LuxGlow lux_glow_from(vec3 to_light, float half_size) {
  float distance = length(to_light);
  return LuxGlow(to_light, half_size / max(distance, max(half_size, 1e-18f)), max(distance, half_size) > 1e-18f);
}

// The offset from an emitter's centre at which the mirror ray meets a plane through it, whose nearest point is at
// `to_plane`. A ray that runs along the plane would meet it at either infinity and leave a seam, so none goes farther
// than the emitter does, which is `half_size` past its centre.
vec3 lux_ray_end(vec3 to_centre, vec3 mirror, vec3 to_plane, float half_size) {
  float reach = length(to_centre) + half_size;
  float height_squared = dot(to_plane, to_plane);
  float travel = reach * height_squared / max(reach * dot(mirror, to_plane), max(height_squared, LUX_TINY));
  return travel * mirror - to_centre;
}

// lux_to_representative, of a flat emitter and of a ball.
vec3 lux_flat_representative(LuxLight light, vec3 to_centre, vec3 mirror, float half_size) {
  vec3 to_plane = light.direction * dot(light.direction, to_centre);
  return to_centre + lux_nearest_point(light, lux_ray_end(to_centre, mirror, to_plane, half_size));
}

vec3 lux_ball_representative(float radius, vec3 to_centre, vec3 mirror) {
  vec3 to_ray = max(dot(mirror, to_centre), 0.0f) * mirror - to_centre;
  return length(to_ray) < radius ? mirror : to_centre + lux_limit_length(to_ray, radius);
}

#endif
