// Tells the shapes of emitter apart, for every model. Each has a file in shapes/. Shadows and images have cases of
// their own, in shadows/ and luminaires/.
#ifndef LUXPROBE_SHAPES_GLSL
#define LUXPROBE_SHAPES_GLSL

#include "luxprobe/shapes/disk.glsl"
#include "luxprobe/shapes/rect.glsl"
#include "luxprobe/shapes/sphere.glsl"
#include "luxprobe/shapes/tube.glsl"

// Picks one of its arguments. A new shape adds one, after which every function below fails to compile until it has an
// answer for that shape. The fitter, which compiles this file as C++, holds the count to the host's.
#define LUX_BY_SHAPE(light, sphere, rect, disk, tube) \
  (light.type == LUX_RECT ? rect : light.type == LUX_DISK ? disk : light.type == LUX_SPHERE ? sphere : tube)
const int LUX_SHAPE_COUNT = 4;

bool lux_is_emitter(LuxLight light) { return light.type >= LUX_SPHERE && light.type <= LUX_TUBE; }

bool lux_is_flat(LuxLight light) { return lux_is_emitter(light) && LUX_BY_SHAPE(light, false, true, true, false); }

// Half the lengths of its straight sides, along `right` and across that, and then the radius of what is round.
vec3 lux_half_sizes(LuxLight light) {
  return LUX_BY_SHAPE(light, lux_sphere_half_sizes(light), lux_rect_half_sizes(light), lux_disk_half_sizes(light),
                      lux_tube_half_sizes(light));
}

vec2 lux_flat_half_size(LuxLight light) {
  vec3 sizes = lux_half_sizes(light);
  return vec2(sizes) + sizes.z;
}

// The greatest area that it shows to a distant eye.
float lux_shown_area(LuxLight light) {
  return LUX_BY_SHAPE(light, lux_sphere_shown_area(light), lux_rect_shown_area(light), lux_disk_shown_area(light),
                      lux_tube_shown_area(light));
}

// A point inside is its own nearest.
vec3 lux_nearest_point(LuxLight light, vec3 offset) {
  return LUX_BY_SHAPE(light, lux_sphere_nearest_point(light, offset), lux_rect_nearest_point(light, offset),
                      lux_disk_nearest_point(light, offset), lux_tube_nearest_point(light, offset));
}

// For the physical model. `frame` turns the world to the surface's frame.
LuxSight lux_see(LuxLight light, vec3 position, mat3 frame, LuxView view, LuxWarps warps) {
  return LUX_BY_SHAPE(
      light, lux_see_sphere(light, position, frame, view, warps), lux_see_rect(light, position, frame, view, warps),
      lux_see_disk(light, position, frame, view, warps), lux_see_tube(light, position, frame, view, warps));
}

// These two are for the lobes that have no fit.
LuxGlimpse lux_glimpse(LuxLight light, vec3 position, mat3 frame) {
  return LUX_BY_SHAPE(light, lux_glimpse_sphere(light, position, frame), lux_glimpse_rect(light, position, frame),
                      lux_glimpse_disk(light, position, frame), lux_glimpse_tube(light, position, frame));
}

LuxRim lux_rim(LuxLight light, vec3 position, mat3 frame) {
  return LUX_BY_SHAPE(light, lux_sphere_rim(light, position, frame), lux_rect_rim(light, position, frame),
                      lux_disk_rim(light, position, frame), lux_tube_rim(light, position, frame));
}

// For the sampled model: fills in the members of a pattern that depend on the shape.
LuxPattern lux_fit_pattern(LuxLight light, LuxPattern pattern, vec3 normal) {
  return LUX_BY_SHAPE(light, lux_sphere_pattern(light, pattern, normal), lux_flat_pattern(light, pattern),
                      lux_flat_pattern(light, pattern), lux_tube_pattern(light, pattern, normal));
}

// One sample, for a point outside. `spoke` is a unit vector that turns by the golden angle from each to the next.
LuxSample lux_sample(LuxLight light, LuxPattern pattern, float index, vec2 spoke) {
  return LUX_BY_SHAPE(light, lux_sphere_sample(light, pattern, index, spoke), lux_rect_sample(light, pattern, index),
                      lux_disk_sample(light, pattern, index, spoke), lux_tube_sample(light, pattern, index, spoke));
}

// For the wrap model.
LuxGlow lux_glow(LuxLight light, vec3 to_centre) {
  return LUX_BY_SHAPE(light, lux_sphere_glow(light, to_centre), lux_rect_glow(light, to_centre),
                      lux_disk_glow(light, to_centre), lux_tube_glow(light, to_centre));
}

// Toward the point of the emitter that stands for all of it in the highlight (after Karis 2013); of any length.
vec3 lux_to_representative(LuxLight light, vec3 to_centre, vec3 mirror) {
  return LUX_BY_SHAPE(
      light, lux_sphere_representative(light, to_centre, mirror), lux_rect_representative(light, to_centre, mirror),
      lux_disk_representative(light, to_centre, mirror), lux_tube_representative(light, to_centre, mirror));
}

#endif
