// A sphere looks like the disk within its silhouette.
#ifndef LUXPROBE_PHYSICAL_SPHERE_GLSL
#define LUXPROBE_PHYSICAL_SPHERE_GLSL

#include "luxprobe/physical/disk.glsl"

// Stands for the cosine of a right angle: a cone so wide leaves out 1e-10 of the light of a whole sky.
const float LUX_WHOLE_SKY = 1e-5f;

// The cosine of the angle between a ball's centre and its silhouette.
float lux_cos_silhouette(float sine) { return sqrt(max((1.0f - sine) * (1.0f + sine), LUX_WHOLE_SKY * LUX_WHOLE_SKY)); }

LuxSight lux_see_sphere(LuxLight light, vec3 position, mat3 frame, LuxView view, LuxWarps warps) {
  vec3 centre = frame * (light.position - position);
  float distance2 = dot(centre, centre);
  float inverse_distance = inversesqrt(distance2 + LUX_TINY);
  bool inside = distance2 <= light.radius * light.radius + 1e-24f;
  // From inside, it is a cone about the normal that takes in the whole sky.
  float sine = inside ? 1.0f : light.radius * inverse_distance;
  float cosine = lux_cos_silhouette(sine);
  vec3 axis = inside ? vec3(0.0f, 0.0f, 1.0f) : centre * inverse_distance;
  vec3 across = lux_any_square_to(axis);

  LuxCone cone;  // Round, and so already square.
  cone.basis = mat3(across * sine, cross(axis, across) * sine, axis * cosine);
  cone.squares = vec3(sine * sine, sine * sine, cosine * cosine);
  cone.heights = lux_heights(cone.basis);
  float volume = sine * sine * cosine;

  LuxSight sight;
  sight.luminance = inside ? light.intensity * (light.radius > 0.0f ? volume : 0.0f)
                           : lux_peak_candela(light) * (cosine * inverse_distance * inverse_distance / LUX_PI);
  sight.plain = lux_cone_moment(cone);
  sight.warps = lux_pinched(warps, view, sight.plain);
  sight.core = lux_cone_moment(lux_square_cone(sight.warps.core * cone.basis, volume, cone.heights));
  sight.skirt = lux_cone_moment(lux_square_cone(sight.warps.skirt * cone.basis, volume, cone.heights));
  sight.volume = volume;
  sight.spread = lux_spread(sight.warps, cone.basis[0], cone.basis[1], cone.basis[2]);
  return sight;
}

#endif
