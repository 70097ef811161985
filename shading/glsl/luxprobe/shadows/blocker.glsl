// A face as it appears in an aperture.
#ifndef LUXPROBE_SHADOWS_BLOCKER_GLSL
#define LUXPROBE_SHADOWS_BLOCKER_GLSL

#include "luxprobe/shadows/aperture.glsl"
#include "luxprobe/shadows/tree.glsl"

bool lux_is_solid(LuxLight light) { return lux_is_emitter(light) && !lux_is_flat(light); }

// False for one that is behind the emitter, or flush with a flat one.
bool lux_can_hide(LuxLight light, LuxAperture aperture, LuxFace face) {
  float flush = lux_is_flat(light) ? face.contact : 0.0;
  return face.counts && lux_least(aperture.ahead * face.corners) < aperture.depths.y - flush;
}

// The places that are within five half planes.
struct LuxBlocker {
  mat4x3 sides;
  // One over the distance to its plane, which is linear in the place. For a flat emitter that is less the emitter's
  // own, and so is positive just where the face is the nearer.
  vec3 nearness;
};

LuxBlocker lux_blocker(LuxLight light, LuxAperture aperture, LuxFace face) {
  vec3 nearness = face.away * aperture.basis * (aperture.reach / max(face.gap, 1e-18));
  if (lux_is_flat(light)) nearness.z -= 1.0;
  return LuxBlocker(transpose(aperture.basis) * face.sides, nearness);
}

vec2 lux_span_within(LuxBlocker blocker, LuxRow row) {
  vec2 span = lux_span_within(blocker.nearness, row);
  for (int i = 0; i < 4; ++i) span = lux_overlap(span, lux_span_within(blocker.sides[i], row));
  return span;
}

// The s for which start + s x stride is within `radius` of the origin.
vec2 lux_span_in_ball(vec3 start, vec3 stride, float radius) {
  float inverse = 1.0 / max(dot(stride, stride), 1e-24);
  float nearest = -dot(start, stride) * inverse;
  float room = radius * radius - lux_length_squared(start + nearest * stride);
  return lux_select(room > 0.0, nearest + vec2(-1.0, 1.0) * sqrt(max(room, 0.0) * inverse), LUX_NO_SPAN);
}

// The same for a sphere or a tube, with `start` taken from its centre.
vec2 lux_span_in_solid(LuxLight light, vec3 start, vec3 stride) {
  if (light.type != LUX_TUBE) return lux_span_in_ball(start, stride, light.radius);
  vec3 to_end = 0.5 * light.tube_length * light.right;
  vec2 ends = lux_hull(lux_span_in_ball(start - to_end, stride, light.radius),
                       lux_span_in_ball(start + to_end, stride, light.radius));
  vec3 start_along = light.right * dot(start, light.right);
  vec3 stride_along = light.right * dot(stride, light.right);
  vec2 side = lux_overlap(lux_span_in_ball(start - start_along, stride - stride_along, light.radius),
                          lux_span_in_ball(start_along, stride_along, 0.5 * light.tube_length));
  return lux_select(side.x < side.y, lux_hull(ends, side), ends);
}

// Of a point that is outside a sphere or a tube, and within its outline. A ray draws nearer until it meets one.
bool lux_is_before_solid(LuxLight light, LuxAperture aperture, vec3 point) {
  vec3 hub = aperture.centre;
  if (light.type == LUX_TUBE) hub += lux_nearest_on_axis(light, point - hub);
  return dot(point, hub - point) > 0.0;
}

// What a blocker hides of a row's chord, as two spans. The second is empty unless a sphere or a tube pokes through.
vec4 lux_hidden_spans(LuxLight light, LuxAperture aperture, LuxBlocker blocker, LuxRow row, vec2 chord) {
  vec2 span = lux_overlap(lux_span_within(blocker, row), chord);
  if (!lux_is_solid(light) || span.x >= span.y) return vec4(span, LUX_NO_SPAN);

  mat2x3 places = mat2x3(lux_place(row, span.x), lux_place(row, span.y));
  vec2 nearness = max(blocker.nearness * places, 1e-12);
  vec3 start = aperture.basis * places[0] / nearness.x;
  vec3 stride = aperture.basis * places[1] / nearness.y - start;
  if (dot(aperture.ahead, start) + max(dot(aperture.ahead, stride), 0.0) < aperture.depths.x) {
    return vec4(span, LUX_NO_SPAN);
  }

  // What is within the solid hides nothing. On either side of that, the face is all before it or all behind.
  vec2 inside = lux_overlap(lux_span_in_solid(light, start - aperture.centre, stride), vec2(0.0, 1.0));
  if (inside.x >= inside.y) inside = vec2(1.0);
  vec2 cuts = span.x + (span.y - span.x) * inside * nearness.x / mix(nearness.yy, nearness.xx, inside);
  bool first = lux_is_before_solid(light, aperture, start + 0.5 * inside.x * stride);
  bool second = inside.y < 1.0 && lux_is_before_solid(light, aperture, start + (0.5 + 0.5 * inside.y) * stride);
  return vec4(lux_select(first, vec2(span.x, cuts.x), LUX_NO_SPAN),
              lux_select(second, vec2(cuts.y, span.y), LUX_NO_SPAN));
}

#endif
