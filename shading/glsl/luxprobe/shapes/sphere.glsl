// A sphere, under every model. shapes.glsl says what each function gives.
#ifndef LUXPROBE_SHAPES_SPHERE_GLSL
#define LUXPROBE_SHAPES_SPHERE_GLSL

#include "luxprobe/glow.glsl"
#include "luxprobe/physical/cone.glsl"
#include "luxprobe/physical/rim.glsl"
#include "luxprobe/sampling.glsl"

vec3 lux_sphere_half_sizes(LuxLight light) { return vec3(0.0f, 0.0f, light.radius); }

float lux_sphere_shown_area(LuxLight light) { return light.radius * (LUX_PI * light.radius); }

vec3 lux_sphere_nearest_point(LuxLight light, vec3 offset) { return lux_limit_length(offset, light.radius); }

// It looks like the disk within its silhouette. The members after the first are those of LuxSight.
struct LuxBall {
  LuxCone cone;
  float volume;
  vec3 luminance;
  bool encloses;
};

LuxBall lux_ball(LuxLight light, vec3 position, mat3 frame) {
  vec3 centre = frame * (light.position - position);
  float distance2 = dot(centre, centre);
  float inverse_distance = inversesqrt(distance2 + LUX_TINY);
  bool inside = distance2 <= light.radius * light.radius + 1e-24f;
  // From inside, it is a cone about the normal that takes in the whole sky.
  float sine = lux_select(inside, 1.0f, light.radius * inverse_distance);
  float cosine = lux_cos_silhouette(sine);
  vec3 axis = lux_select(inside, vec3(0.0f, 0.0f, 1.0f), centre * inverse_distance);
  vec3 across = lux_any_square_to(axis);

  LuxCone cone;  // Round, and so already square.
  cone.basis = mat3(across * sine, cross(axis, across) * sine, axis * cosine);
  cone.squares = vec3(sine * sine, sine * sine, cosine * cosine);
  cone.heights = lux_heights(cone.basis);
  float volume = sine * sine * cosine;
  vec3 luminance = inside ? light.intensity * (light.radius > 0.0f ? volume : 0.0f)
                          : lux_peak_candela(light) * (cosine * inverse_distance * inverse_distance / LUX_PI);
  return LuxBall(cone, volume, luminance, inside);
}

LuxSight lux_see_sphere(LuxLight light, vec3 position, mat3 frame, LuxView view, LuxWarps warps) {
  LuxBall ball = lux_ball(light, position, frame);
  LuxCone cone = ball.cone;

  LuxSight sight;
  sight.luminance = ball.luminance;
  sight.plain = lux_cone_moment(cone);
  sight.warps = lux_narrowed(warps, view, sight.plain);
  sight.core = lux_cone_moment(lux_square_cone(sight.warps.core * cone.basis, ball.volume, cone.heights));
  sight.skirt = lux_cone_moment(lux_square_cone(sight.warps.skirt * cone.basis, ball.volume, cone.heights));
  sight.volume = ball.volume;
  sight.encloses = ball.encloses;
  sight.spread = lux_spread(sight.warps, cone.basis[0], cone.basis[1], cone.basis[2]);
  return sight;
}

LuxGlimpse lux_glimpse_sphere(LuxLight light, vec3 position, mat3 frame) {
  LuxBall ball = lux_ball(light, position, frame);
  return LuxGlimpse(ball.luminance, lux_cone_moment(ball.cone), ball.encloses);
}

LuxRim lux_sphere_rim(LuxLight light, vec3 position, mat3 frame) {
  return lux_cone_rim(lux_ball(light, position, frame).cone);
}

LuxPattern lux_sphere_pattern(LuxLight light, LuxPattern pattern, vec3 normal) {
  pattern = lux_round_pattern(light, pattern, pattern.to_centre, normal);
  pattern.cap /= 1.0f + sqrt(max(1.0f - pattern.cap, 0.0f));
  return pattern;
}

// Spaced by solid angle, so that area x emitter cosine / d^2 is the same for all.
LuxSample lux_sphere_sample(LuxLight light, LuxPattern pattern, float index, vec2 spoke) {
  vec3 to_light = lux_cone_direction(pattern, pattern.cap, index, spoke);
  float miss_squared = lux_length_squared(cross(to_light, pattern.to_centre));
  float distance = dot(to_light, pattern.to_centre) - sqrt(max(light.radius * light.radius - miss_squared, 0.0f));
  float distance_squared = max(dot(pattern.to_centre, pattern.to_centre), 1e-20f);
  return LuxSample(to_light, distance, 2.0f / ((2.0f - pattern.cap) * distance_squared * pattern.count));
}

LuxGlow lux_sphere_glow(LuxLight light, vec3 to_centre) { return lux_glow_from(to_centre, light.radius); }

vec3 lux_sphere_representative(LuxLight light, vec3 to_centre, vec3 mirror) {
  return lux_ball_representative(light.radius, to_centre, mirror);
}

#endif
