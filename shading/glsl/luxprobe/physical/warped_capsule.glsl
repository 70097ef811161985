// The flux around a capsule's outline after both warps. Its ends are then arcs of two different cones for each warp,
// which would cost four cubics, so they are taken as polygons.
#ifndef LUXPROBE_PHYSICAL_WARPED_CAPSULE_GLSL
#define LUXPROBE_PHYSICAL_WARPED_CAPSULE_GLSL

#include "luxprobe/physical/capsule.glsl"

// Each end is a polygon of this many edges, pushed out until it has the arc's area.
const int LUX_END_EDGES = 7;
// Its first and last edges, which start on the arc, span this share of a step: then each edge has its own arc's area.
const float LUX_END_STEP = 0.70710678f;

// A corner of that polygon, and its bearing after each warp. Two edges share it, so that is worked out once.
struct LuxCorner {
  vec3 q;
  vec4 core;
  vec4 skirt;
};

LuxCorner lux_corner(mat3 core, mat3 skirt, vec3 q) {
  return LuxCorner(q, lux_bearing(core * q), lux_bearing(skirt * q));
}

mat2x3 lux_warped_edge_flux(LuxCorner from, LuxCorner to) {
  vec3 normal = cross(from.q, to.q);
  return mat2x3(normal * lux_edge_weight(from.core, to.core), normal * lux_edge_weight(from.skirt, to.skirt));
}

// The way around that polygon so far. It takes each edge that starts above the horizon, and leaves two for the end: the
// one along the horizon, and the one that rises from it.
struct LuxWarpedWalk {
  mat2x3 flux;  // After the core's warp, and after the skirt's.
  vec3 place;
  float height;
  LuxCorner corner;  // At `place`, if that shows.
  LuxCrossings crossings;
  vec3 risen_to;  // Stays zero if the horizon cuts nothing.
  vec2 spoke;     // The next corner of an end, in the plane of its circle.
};

LuxWarpedWalk lux_walk_to(LuxWarpedWalk walk, mat3 core, mat3 skirt, vec3 place, float height) {
  LuxEdge edge = LuxEdge(walk.place, place, walk.crossings);
  if (min(walk.height, height) <= 0.0f) edge = lux_clip_edge(walk.place, place, walk.height, height, walk.crossings);
  LuxCorner corner = lux_corner(core, skirt, edge.to);
  bool from_shows = walk.height > 0.0f;
  walk.corner.q *= float(from_shows);
  return LuxWarpedWalk(walk.flux + lux_warped_edge_flux(walk.corner, corner), place, height, corner, edge.crossings,
                       !from_shows && height > 0.0f ? place : walk.risen_to, walk.spoke);
}

LuxWarpedWalk lux_walk_to_spoke(LuxWarpedWalk walk, mat3 core, mat3 skirt, vec3 heights, mat3 circle, vec2 turn) {
  vec3 place = circle * vec3(walk.spoke, 1.0f);
  walk.spoke = lux_turned(walk.spoke, turn);
  return lux_walk_to(walk, core, skirt, place, dot(heights, place));
}

mat2x3 lux_warped_capsule_flux(mat3 core, mat3 skirt, vec3 heights, LuxEnd a, LuxEnd b) {
  const float inner_steps = float(LUX_END_EDGES - 2);
  const float steps = inner_steps + 2.0f * LUX_END_STEP;
  // Not taken twice, lest the two round to different sides of the horizon.
  float closing_height = dot(heights, b.last);
  LuxWarpedWalk walk = LuxWarpedWalk(mat2x3(0.0f), b.last, closing_height, lux_corner(core, skirt, b.last),
                                     LUX_NO_CROSSINGS, vec3(0.0f), vec2(0.0f));
  for (int side = 0; side < 2; ++side) {
    LuxEnd end = a;
    if (side == 1) end = b;
    float angle = end.half_angle * (2.0f / steps);
    vec2 turn = lux_small_turn(angle);
    vec2 first_turn = lux_small_turn(angle * LUX_END_STEP);
    // The radius at which the polygon's triangles add up to the arc's sector, which is the root of
    // 2 push sin(first angle) + inner_steps push^2 sin(angle) = steps angle.
    float push =
        steps * angle / (first_turn.y + sqrt(first_turn.y * first_turn.y + inner_steps * steps * angle * turn.y));
    walk.spoke = lux_turned(vec2(end.turn.x, -end.turn.y), first_turn) * push;
    walk = lux_walk_to(walk, core, skirt, end.first, dot(heights, end.first));
    // One for each corner between the edges. lavapipe would not unroll a loop, and a tube then takes a fifth longer.
    walk = lux_walk_to_spoke(walk, core, skirt, heights, end.circle, turn);
    walk = lux_walk_to_spoke(walk, core, skirt, heights, end.circle, turn);
    walk = lux_walk_to_spoke(walk, core, skirt, heights, end.circle, turn);
    walk = lux_walk_to_spoke(walk, core, skirt, heights, end.circle, turn);
    walk = lux_walk_to_spoke(walk, core, skirt, heights, end.circle, turn);
    walk = lux_walk_to_spoke(walk, core, skirt, heights, end.circle, turn);
    walk = lux_walk_to(walk, core, skirt, end.last, side == 1 ? closing_height : dot(heights, end.last));
  }
  if (walk.risen_to != vec3(0.0f)) {
    LuxCorner rise = lux_corner(core, skirt, walk.crossings.rise);
    walk.flux += lux_warped_edge_flux(lux_corner(core, skirt, walk.crossings.set), rise) +
                 lux_warped_edge_flux(rise, lux_corner(core, skirt, walk.risen_to));
  }
  return walk.flux;
}

#endif
