// A rect, under every model. shapes.glsl says what each function gives.
#ifndef LUXPROBE_SHAPES_RECT_GLSL
#define LUXPROBE_SHAPES_RECT_GLSL

#include "luxprobe/glow.glsl"
#include "luxprobe/physical/pentagon.glsl"
#include "luxprobe/physical/rim.glsl"
#include "luxprobe/sampling.glsl"

vec3 lux_rect_half_sizes(LuxLight light) { return vec3(0.5f * light.width, 0.5f * light.height, 0.0f); }

float lux_rect_shown_area(LuxLight light) { return light.width * light.height; }

vec3 lux_rect_nearest_point(LuxLight light, vec3 offset) {
  return lux_clamp_along(light.right, light.width, offset) + lux_clamp_along(lux_up(light), light.height, offset);
}

// What shows of a rect, on a basis that is mirrored so that (1, 1) is the highest corner. One mirroring reverses the
// outline, and the volume's sign undoes that.
struct LuxClippedRect {
  LuxPentagon shape;
  mat3 basis;
  float volume;
  LuxGlimpse glimpse;
};

LuxClippedRect lux_clipped_rect(LuxLight light, vec3 position, mat3 frame) {
  LuxFlat rect = lux_flat(light, position, frame, 0.5f * vec2(light.width, light.height), 4.0f);
  float flip_u = rect.basis[0].z < 0.0f ? -1.0f : 1.0f;
  float flip_v = rect.basis[1].z < 0.0f ? -1.0f : 1.0f;
  mat3 basis = mat3(rect.basis[0] * flip_u, rect.basis[1] * flip_v, rect.basis[2]);
  float volume = rect.volume * flip_u * flip_v;
  vec3 heights = lux_heights(basis);
  LuxPentagon shape = lux_clip_square(heights);
  vec3 luminance = rect.luminance * (heights.x + heights.y + heights.z > 0.0f ? 1.0f : 0.0f);
  return LuxClippedRect(shape, basis, volume, LuxGlimpse(luminance, lux_pentagon_moment(shape, basis, volume), false));
}

LuxGlimpse lux_glimpse_rect(LuxLight light, vec3 position, mat3 frame) {
  return lux_clipped_rect(light, position, frame).glimpse;
}

LuxSight lux_see_rect(LuxLight light, vec3 position, mat3 frame, LuxView view, LuxWarps warps) {
  LuxClippedRect rect = lux_clipped_rect(light, position, frame);
  mat3 basis = rect.basis;

  LuxSight sight;
  sight.luminance = rect.glimpse.luminance;
  sight.plain = rect.glimpse.plain;
  sight.warps = lux_narrowed(warps, view, sight.plain);
  sight.core = lux_pentagon_moment(rect.shape, sight.warps.core * basis, rect.volume);
  sight.skirt = lux_pentagon_moment(rect.shape, sight.warps.skirt * basis, rect.volume);
  sight.volume = abs(rect.volume);
  sight.encloses = false;
  sight.spread =
      lux_spread(sight.warps, basis[0], basis[1], basis[2]) * (4.0f / 3.0f);  // An ellipse of equal variance.
  return sight;
}

LuxRim lux_rect_rim(LuxLight light, vec3 position, mat3 frame) {
  mat3 basis = lux_flat(light, position, frame, 0.5f * vec2(light.width, light.height), 4.0f).basis;
  vec3 a = vec3(lux_bearing(basis[2] + basis[0] + basis[1]));
  vec3 b = vec3(lux_bearing(basis[2] - basis[0] + basis[1]));
  vec3 c = vec3(lux_bearing(basis[2] - basis[0] - basis[1]));
  vec3 d = vec3(lux_bearing(basis[2] + basis[0] - basis[1]));
  return lux_rim_of_four(lux_straight_piece(a, b), lux_straight_piece(b, c), lux_straight_piece(c, d),
                         lux_straight_piece(d, a));
}

LuxSample lux_rect_sample(LuxLight light, LuxPattern pattern, float index) {
  vec2 half_size = 0.5f * vec2(light.width, light.height);
  vec2 square = lux_square_sample(index, pattern.count);
  if (light.width < light.height) square = vec2(square.y, square.x);
  float share = 1.0f;
  if (pattern.crowded) {
    vec2 focus = lux_flat_focus(light, pattern);
    vec2 across = lux_crowd(square.x, half_size.x, focus.x, pattern.nearest_distance);
    vec2 up = lux_crowd(square.y, half_size.y, focus.y, pattern.nearest_distance);
    square = vec2(across.x, up.x);
    share = across.y * up.y;
  }
  return lux_flat_sample(light, pattern, half_size * square, share);
}

// One edge's term of Lambert's vector irradiance: the angle that it subtends times the unit normal of its wedge.
vec3 lux_wrap_edge(vec3 start, vec3 edge) {
  vec3 normal = cross(start, edge);
  float sine = max(length(normal), 1e-18f);
  return normal * (atan(sine, dot(start, start + edge)) / sine);
}

vec3 lux_wrap_rect_direction(LuxLight light, vec3 to_centre, float apparent_size) {
  mat3 frame = mat3(light.right, lux_up(light), light.direction);
  vec3 centre = to_centre * frame;
  vec2 half_size = 0.5f * vec2(light.width, light.height);
  // Opposite edges cancel as the rect narrows, so a thin side is widened until the sum has digits left. That turns the
  // direction by about the square of this share.
  const float least_share = 0.005f;
  float beside = length(max(abs(vec2(centre)) - half_size, 0.0f));
  half_size = max(half_size, least_share * length(vec2(beside, centre.z)));
  vec3 low = centre - vec3(half_size, 0.0f);
  vec3 high = centre + vec3(half_size, 0.0f);
  vec3 across = vec3(2.0f * half_size.x, 0.0f, 0.0f);
  vec3 up = vec3(0.0f, 2.0f * half_size.y, 0.0f);
  vec3 sum = lux_wrap_edge(low, across) + lux_wrap_edge(low + across, up) + lux_wrap_edge(high, -across) +
             lux_wrap_edge(low + up, -up);
  // Edge on, the part across the plane is all rounding; but it can be no steeper than the way to the nearest point.
  if (beside > 0.0f) sum.z = clamp(sum.z, 0.0f, length(vec2(sum)) * abs(centre.z) / max(beside, 1e-18f));
  vec3 toward_centre = lux_normalize_or(centre, vec3(0.0f));
  vec3 irradiance = lux_normalize_or(centre.z < 0.0f ? -sum : sum, toward_centre);
  return frame * mix(toward_centre, irradiance, smoothstep(least_share, 2.0f * least_share, apparent_size));
}

LuxGlow lux_rect_glow(LuxLight light, vec3 to_centre) {
  LuxGlow glow = lux_glow_from(to_centre, 0.5f * max(light.width, light.height));
  glow.to_light = lux_wrap_rect_direction(light, to_centre, glow.apparent_size);
  return glow;
}

vec3 lux_rect_representative(LuxLight light, vec3 to_centre, vec3 mirror) {
  return lux_flat_representative(light, to_centre, mirror, length(0.5f * vec2(light.width, light.height)));
}

#endif
