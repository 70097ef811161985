// The flux around a capsule's outline, clipped at the horizon: two straight edges, and the round ends that they join.
#ifndef LUXPROBE_PHYSICAL_CAPSULE_GLSL
#define LUXPROBE_PHYSICAL_CAPSULE_GLSL

#include "luxprobe/physical/cone.glsl"

// A round end: the arc q = circle (cos t, sin t, 1), for t from -half_angle to half_angle. Along it, |p| = 1.
struct LuxEnd {
  mat3 circle;
  float half_angle;
  vec2 turn;  // Its cosine and sine.
  vec3 first;
  vec3 last;
};

// Where an outline crosses the horizon. It is convex, so it does that once each way at most.
struct LuxCrossings {
  vec3 set;
  vec3 rise;
};

const LuxCrossings LUX_NO_CROSSINGS = LuxCrossings(vec3(0.0f, 0.0f, 1.0f), vec3(0.0f, 0.0f, 1.0f));

// What shows of a straight edge, and the crossings so far.
struct LuxEdge {
  vec3 from;
  vec3 to;
  LuxCrossings crossings;
};

LuxEdge lux_clip_edge(vec3 from, vec3 to, float from_height, float to_height, LuxCrossings crossings) {
  bool from_shows = from_height > 0.0f;
  bool to_shows = to_height > 0.0f;
  bool crosses = from_shows != to_shows;
  vec3 crossing = from + (to - from) * (from_height / (crosses ? from_height - to_height : 1e30f));
  if (crosses && from_shows) crossings.set = crossing;
  if (crosses && to_shows) crossings.rise = crossing;
  return LuxEdge(from_shows ? from : crossing, to_shows ? to : crossing, crossings);
}

// What has been gathered so far, on the way around an outline.
struct LuxWalk {
  bool shows;
  vec3 flux;
  LuxCrossings crossings;
};

// Adds an end's exact arc, with no warp. Whether its ends show decides where it crosses, so that it cannot disagree
// with the straight edges; `may_turn` says that the horizon may also cut it between two ends that agree.
LuxWalk lux_walk_end(LuxWalk walk, LuxEnd end, vec3 heights, bool first_shows, bool last_shows, bool may_turn) {
  LuxArc arc = lux_clip_circle(heights * end.circle);
  bool turns = may_turn && (first_shows ? arc.cos_half > -1.0f && -arc.top.x > end.turn.x
                                        : arc.cos_half < 1.0f && arc.top.x > end.turn.x);
  bool sets = turns || (first_shows && !last_shows);
  bool rises = turns || (last_shows && !first_shows);
  vec3 set = end.circle * vec3(arc.set, 1.0f);
  vec3 rise = end.circle * vec3(arc.rise, 1.0f);
  if (sets) walk.crossings.set = set;
  if (rises) walk.crossings.rise = rise;

  vec3 travel = end.last * float(last_shows) - end.first * float(first_shows) + set * float(sets) - rise * float(rises);

  // What shows of the circle may overlap the end twice: once from each side.
  float top = lux_angle_between(vec2(1.0f, 0.0f), arc.top);
  float reach = lux_angle_between(arc.top, arc.set);
  float angle = max(min(top + reach, end.half_angle) - max(top - reach, -end.half_angle), 0.0f) +
                clamp(top + reach + end.half_angle - 2.0f * LUX_PI, 0.0f, 2.0f * end.half_angle);
  // With |p| = 1 the flux is that of q x dq alone: a sector about the circle's centre, and the triangle from there.
  walk.flux += cross(end.circle[0], end.circle[1]) * angle + cross(end.circle[2], travel);
  walk.shows = walk.shows || angle > 0.0f;
  return walk;
}

// With no warp, and exact.
vec3 lux_capsule_flux(mat3 basis, LuxEnd a, LuxEnd b) {
  vec3 heights = lux_heights(basis);
  vec4 corners = vec4(dot(heights, a.first), dot(heights, a.last), dot(heights, b.first), dot(heights, b.last));
  float lowest = min(min(corners.x, corners.y), min(corners.z, corners.w));
  float highest = max(max(corners.x, corners.y), max(corners.z, corners.w));
  bool agree = lowest > 0.0f || highest <= 0.0f;

  LuxEdge out_edge = lux_clip_edge(a.last, b.first, corners.y, corners.z, LUX_NO_CROSSINGS);
  LuxEdge back_edge = lux_clip_edge(b.last, a.first, corners.w, corners.x, out_edge.crossings);
  LuxWalk walk =
      LuxWalk(highest > 0.0f,
              lux_edge_flux(basis, out_edge.from, out_edge.to) + lux_edge_flux(basis, back_edge.from, back_edge.to),
              back_edge.crossings);
  walk = lux_walk_end(walk, a, heights, corners.x > 0.0f, corners.y > 0.0f, agree);
  walk = lux_walk_end(walk, b, heights, corners.z > 0.0f, corners.w > 0.0f, agree);
  if (walk.crossings.set != walk.crossings.rise)
    walk.flux += lux_edge_flux(basis, walk.crossings.set, walk.crossings.rise);
  return walk.flux * float(walk.shows);
}

#endif
