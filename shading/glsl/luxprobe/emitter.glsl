// What holds for an emitter of any shape. Points are offsets from the emitter's centre, which keeps their
// precision however far the scene is from the origin.
#ifndef LUXPROBE_EMITTER_GLSL
#define LUXPROBE_EMITTER_GLSL

#include "luxprobe/vectors.glsl"

// shapes.glsl defines these.
bool lux_is_flat(LuxLight light);
float lux_shown_area(LuxLight light);
vec3 lux_nearest_point(LuxLight light, vec3 offset);

// Along a rect's height.
vec3 lux_up(LuxLight light) { return cross(light.right, light.direction); }

// Luminance times the shown area. It follows `intensity` wherever there is area, so a caller may change either one.
vec3 lux_peak_candela(LuxLight light) {
  float area = lux_shown_area(light);
  return lux_select(area < LUX_MIN_AREA, light.peak_candela, light.intensity * area);
}

// Whether the emitter turns a lit face to a point. In its own plane, a flat one does not.
bool lux_faces(LuxLight light, vec3 offset) {
  if (!lux_is_flat(light)) return true;
  float height = dot(offset, light.direction);
  return lux_select(light.two_sided, abs(height), height) > 0.0;
}

vec3 lux_clamp_along(vec3 axis, float extent, vec3 offset) {
  return axis * clamp(dot(offset, axis), -0.5 * extent, 0.5 * extent);
}

// What a range is measured against: unlike the distance to the centre it is fair to a long emitter, and unlike that to
// a representative point it does not depend on the view.
float lux_nearest_distance_squared(LuxLight light, vec3 offset) {
  return lux_length_squared(offset - lux_nearest_point(light, offset));
}

#endif
