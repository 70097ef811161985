// An emitter's outline as a few curves in the space of directions, the same for every shape. The lobes that
// have no fit are integrated over the fan of wedges between these curves and a direction within them.
//
// Each piece is a quadratic Bezier curve, whose three points are the columns of a mat3. Only the direction of a point
// counts, so that draws any arc of a cone exactly. Directions are in a frame whose z is the normal, and the pieces run
// anticlockwise.
#ifndef LUXPROBE_PHYSICAL_RIM_GLSL
#define LUXPROBE_PHYSICAL_RIM_GLSL

#include "luxprobe/physical/cone.glsl"

// Each piece is its control point and its end. It starts where the one before it ends, so the two cannot round to
// different sides of the horizon.
struct LuxRim {
  mat2x3 pieces[8];
  int count;
};

LuxRim lux_rim_of_four(mat2x3 a, mat2x3 b, mat2x3 c, mat2x3 d) {
  LuxRim rim;
  rim.pieces[0] = a;
  rim.pieces[1] = b;
  rim.pieces[2] = c;
  rim.pieces[3] = rim.pieces[4] = rim.pieces[5] = rim.pieces[6] = rim.pieces[7] = d;
  rim.count = 4;
  return rim;
}

// With constant indices alone, which keeps the array in registers.
mat2x3 lux_piece_of(LuxRim rim, int i) {
  mat2x3 early = i < 2 ? (i == 0 ? rim.pieces[0] : rim.pieces[1]) : (i == 2 ? rim.pieces[2] : rim.pieces[3]);
  mat2x3 late = i < 6 ? (i == 4 ? rim.pieces[4] : rim.pieces[5]) : (i == 6 ? rim.pieces[6] : rim.pieces[7]);
  return i < 4 ? early : late;
}

// Between two unit directions.
mat2x3 lux_straight_piece(vec3 from, vec3 to) { return mat2x3(vec3(lux_bearing(from + to)), to); }

// Of the ellipse p = circle (cos t, sin t, 1). It ends at the angle whose cosine and sine are `end`, and spans twice
// that of `turn`.
mat2x3 lux_round_piece(mat3 circle, vec2 end, vec2 turn) {
  return mat2x3(circle * vec3(lux_turned(end, vec2(turn.x, -turn.y)), turn.x), circle * vec3(end, 1.0f));
}

// In quarters that meet at its highest and lowest points, so that the horizon cuts each of them once at most.
LuxRim lux_cone_rim(LuxCone cone) {
  vec2 top = lux_clip_circle(cone.heights).top;
  vec2 side = vec2(-top.y, top.x);
  vec2 eighth = vec2(0.70710678f);
  return lux_rim_of_four(lux_round_piece(cone.basis, side, eighth), lux_round_piece(cone.basis, -top, eighth),
                         lux_round_piece(cone.basis, -side, eighth), lux_round_piece(cone.basis, top, eighth));
}

vec3 lux_point_on(mat3 piece, float t) { return piece * vec3(lux_square(1.0f - t), 2.0f * t * (1.0f - t), t * t); }

// From and to which t a piece is above the horizon: the roots of its height. Nothing shows if they are out of order.
vec2 lux_span_above_horizon(mat3 piece) {
  vec3 heights = lux_heights(piece);
  vec2 ends = vec2(heights.x, heights.z);
  float discriminant = heights.y * heights.y - ends.x * ends.y;
  vec2 hidden = min(max(-ends, 0.0f) / max(heights.y - ends + sqrt(max(discriminant, 0.0f)), 1e-30f), 1.0f);
  return vec2(hidden.x, 1.0f - hidden.y);
}

// The part of a piece between two values of t, by de Casteljau's construction.
mat3 lux_part_of(mat3 piece, vec2 span) {
  vec2 rest = 1.0f - span;
  vec3 control = piece * vec3(rest.x * rest.y, span.x * rest.y + span.y * rest.x, span.x * span.y);
  return mat3(lux_point_on(piece, span.x), control, lux_point_on(piece, span.y));
}

// The way around what shows of a rim: its own pieces, and then those along the horizon. It is convex, so it sets and
// rises once at most.
struct LuxRound {
  mat3 piece;
  bool shows;  // If not, `piece` is to be passed over.
  bool is_last;
  int next;
  vec3 corner;  // Where the next piece starts.
  vec3 set;
  vec3 rise;
};

LuxRound lux_start_round(LuxRim rim) {
  return LuxRound(mat3(1.0f), false, false, 0, rim.pieces[7][1], vec3(0.0f), vec3(0.0f));
}

LuxRound lux_go_on(LuxRound way, LuxRim rim) {
  if (way.next < rim.count) {
    mat2x3 rest = lux_piece_of(rim, way.next);
    mat3 whole = mat3(way.corner, rest[0], rest[1]);
    way.corner = rest[1];
    vec2 span = lux_span_above_horizon(whole);
    way.piece = lux_part_of(whole, span);
    way.shows = max(whole[0].z, whole[2].z) > 0.0f || (whole[1].z > 0.0f && span.x < span.y);
    if (way.shows && whole[0].z <= 0.0f) way.rise = way.piece[0];
    if (way.shows && whole[2].z <= 0.0f) way.set = way.piece[2];
  } else {
    // A quarter turn at a time: under a near emitter, the horizon is its longest side and passes closest behind the
    // view.
    vec3 from = vec3(lux_bearing(way.set));
    way.set = dot(from, way.rise) < 0.0f ? vec3(-from.y, from.x, 0.0f) : way.rise;
    mat2x3 rest = lux_straight_piece(from, vec3(lux_bearing(way.set)));
    way.piece = mat3(from, rest[0], rest[1]);
    way.shows = true;
  }
  way.is_last = ++way.next >= rim.count + (way.set != way.rise ? 2 : 0);
  return way;
}

#endif
