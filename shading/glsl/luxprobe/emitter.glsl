// What every model needs to know of a sphere, rect, disk or tube. Points are offsets from the emitter's centre, which
// keeps their precision however far the scene is from the origin.
#ifndef LUXPROBE_EMITTER_GLSL
#define LUXPROBE_EMITTER_GLSL

#include "luxprobe/vectors.glsl"

bool lux_is_flat(LuxLight light) { return light.type == LUX_RECT || light.type == LUX_DISK; }

bool lux_is_emitter(LuxLight light) { return light.type >= LUX_SPHERE && light.type <= LUX_TUBE; }

// Along a rect's height.
vec3 lux_up(LuxLight light) { return cross(light.right, light.direction); }

// The greatest area that the emitter shows to a distant eye.
float lux_shown_area(LuxLight light) {
  if (light.type == LUX_RECT) return light.width * light.height;
  return light.radius * (LUX_PI * light.radius + (light.type == LUX_TUBE ? 2.0 * light.tube_length : 0.0));
}

// Luminance times that area. It follows `intensity` wherever there is area, so a caller may change either one.
vec3 lux_peak_candela(LuxLight light) {
  float area = lux_shown_area(light);
  return area < LUX_MIN_AREA ? light.peak_candela : light.intensity * area;
}

// Whether the emitter turns a lit face to a point. In its own plane, a rect or disk does not.
bool lux_faces(LuxLight light, vec3 offset) {
  if (!lux_is_flat(light)) return true;
  float height = dot(offset, light.direction);
  return (light.two_sided ? abs(height) : height) > 0.0;
}

vec3 lux_clamp_along(vec3 axis, float extent, vec3 offset) {
  return axis * clamp(dot(offset, axis), -0.5 * extent, 0.5 * extent);
}

// The nearest point of a tube's axis, or a sphere's centre.
vec3 lux_nearest_on_axis(LuxLight light, vec3 offset) {
  return light.type == LUX_TUBE ? lux_clamp_along(light.right, light.tube_length, offset) : vec3(0.0);
}

// Inside a sphere or tube, a point is its own nearest.
vec3 lux_nearest_point(LuxLight light, vec3 offset) {
  if (light.type == LUX_RECT) {
    return lux_clamp_along(light.right, light.width, offset) + lux_clamp_along(lux_up(light), light.height, offset);
  }
  if (light.type == LUX_DISK) return lux_limit_length(lux_part_square_to(light.direction, offset), light.radius);
  vec3 on_axis = lux_nearest_on_axis(light, offset);
  return on_axis + lux_limit_length(offset - on_axis, light.radius);
}

// What a range is measured against: unlike the distance to the centre it is fair to a long emitter, and unlike that to
// a representative point it does not depend on the view.
float lux_nearest_distance_squared(LuxLight light, vec3 offset) {
  return lux_length_squared(offset - lux_nearest_point(light, offset));
}

#endif
