// A tube's outline is two straight edges, each joining the silhouettes of the balls at its ends.
#ifndef LUXPROBE_PHYSICAL_TUBE_GLSL
#define LUXPROBE_PHYSICAL_TUBE_GLSL

#include "luxprobe/physical/sphere.glsl"

// A round end: the arc q = circle (cos t, sin t, 1), for t from -half_angle to half_angle. Along it, |p| = 1.
struct LuxEnd {
  mat3 circle;
  float half_angle;
  vec2 turn;  // Its cosine and sine.
  vec3 first;
  vec3 last;
};

// A tube whose axis is nearest to the surface at distance 1, there being `along` its axis and `across` it.
struct LuxTube {
  float along;
  float across;
  float radius;
  float half_width;  // The length of the basis's first vector; `radius` is that of its second.
};

// The end that lies `offset` beyond the nearest point, on the given side: 1 or -1.
LuxEnd lux_tube_end(LuxTube tube, float offset, float side) {
  vec2 centre = vec2(offset * tube.across, 1.0f + offset * tube.along);
  float nearness = inversesqrt(dot(centre, centre));
  vec2 axis = centre * nearness;
  float sine = tube.radius * nearness;
  vec2 outward = vec2(axis.y, -axis.x) * (side * sine);
  axis *= lux_cos_silhouette(sine);
  float side_sine = tube.radius / max(tube.across, tube.radius);

  LuxEnd end;
  end.circle = mat3(vec3(outward.x / tube.half_width, 0.0f, outward.y), vec3(0.0f, side * nearness, 0.0f),
                    vec3(axis.x / tube.half_width, 0.0f, axis.y));
  end.turn = normalize(vec2(side * (tube.along + offset) * nearness * side_sine, lux_cos_silhouette(side_sine)));
  end.half_angle = lux_angle_between(vec2(1.0f, 0.0f), end.turn);
  end.first = end.circle * vec3(end.turn.x, -end.turn.y, 1.0f);
  end.last = end.circle * vec3(end.turn, 1.0f);
  return end;
}

// Where an outline crosses the horizon. It is convex, so it does that once each way at most.
struct LuxCrossings {
  vec3 set;
  vec3 rise;
};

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
  walk.flux += cross(end.circle[0], end.circle[1]) * angle + cross(end.circle[2], travel);
  walk.shows = walk.shows || angle > 0.0f;
  return walk;
}

const LuxCrossings LUX_NO_CROSSINGS = LuxCrossings(vec3(0.0f, 0.0f, 1.0f), vec3(0.0f, 0.0f, 1.0f));

vec3 lux_tube_flux(mat3 basis, LuxEnd a, LuxEnd b) {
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

  return (walk.flux + lux_edge_flux(basis, walk.crossings.set, walk.crossings.rise)) * float(walk.shows);
}

// After a warp each end is a polygon of this many edges, pushed out until it has the arc's area.
const int LUX_END_EDGES = 6;
// Its first and last edges, which start on the arc, span this share of a step: then each edge has its own arc's area.
const float LUX_END_STEP = 0.70710678f;

// The flux after the core's warp, and after the skirt's.
mat2x3 lux_warped_tube_flux(mat3 core, mat3 skirt, vec3 heights, LuxEnd a, LuxEnd b) {
  const float inner_steps = float(LUX_END_EDGES - 2);
  const float steps = inner_steps + 2.0f * LUX_END_STEP;
  mat2x3 flux = mat2x3(0.0f);
  LuxCrossings crossings = LUX_NO_CROSSINGS;
  vec3 from = b.last;
  float from_height = dot(heights, from);
  float closing_height = from_height;
  for (int side = 0; side < 2; ++side) {
    LuxEnd end = a;
    if (side == 1) end = b;
    float angle = end.half_angle * (2.0f / steps);
    vec2 turn = lux_small_turn(angle);
    vec2 first_turn = lux_small_turn(angle * LUX_END_STEP);
    float push =
        steps * angle / (first_turn.y + sqrt(first_turn.y * first_turn.y + inner_steps * steps * angle * turn.y));
    vec2 spoke = lux_turned(vec2(end.turn.x, -end.turn.y), first_turn) * push;
    for (int corner = 0; corner <= LUX_END_EDGES; ++corner) {
      vec3 to = corner == 0 ? end.first : corner == LUX_END_EDGES ? end.last : end.circle * vec3(spoke, 1.0f);
      float to_height = side == 1 && corner == LUX_END_EDGES ? closing_height : dot(heights, to);
      LuxEdge edge = lux_clip_edge(from, to, from_height, to_height, crossings);
      flux += mat2x3(lux_edge_flux(core, edge.from, edge.to), lux_edge_flux(skirt, edge.from, edge.to));
      crossings = edge.crossings;
      from = to;
      from_height = to_height;
      if (corner > 0) spoke = lux_turned(spoke, turn);
    }
  }
  return flux + mat2x3(lux_edge_flux(core, crossings.set, crossings.rise),
                       lux_edge_flux(skirt, crossings.set, crossings.rise));
}

LuxSight lux_see_tube(LuxLight light, vec3 position, mat3 frame, LuxWarps warps) {
  vec3 centre = light.position - position;
  vec3 axis = light.right;
  vec3 toward = lux_unit_square_to(axis, centre);
  float shift = clamp(-dot(centre, axis), -0.5f * light.tube_length, 0.5f * light.tube_length);
  vec2 nearest = vec2(dot(centre, axis) + shift, length(cross(axis, centre)));
  float scale = inversesqrt(dot(nearest, nearest) + LUX_TINY);
  float radius = max(light.radius * scale, 1e-12f);
  float tube_length = light.tube_length * scale;

  // From inside, a tube is a ball overhead that touches the surface.
  bool inside = dot(nearest, nearest) <= light.radius * light.radius + 1e-24f;
  LuxTube tube = LuxTube(nearest.x * scale, nearest.y * scale, radius, 0.0f);
  if (inside) tube = LuxTube(0.0f, 1.0f, 1.0f, 0.0f);
  axis = inside ? vec3(1.0f, 0.0f, 0.0f) : frame * axis;
  toward = inside ? vec3(0.0f, 0.0f, 1.0f) : frame * toward;
  // Seen from beyond an end, within the radius of its axis, that end hides all the rest.
  vec2 ends = (vec2(0.5f, -0.5f) * light.tube_length - shift) * (tube.across > tube.radius ? scale : 0.0f);
  tube.half_width = tube.radius + 0.5f * tube.across * min(ends.x - ends.y, 1.0f);
  LuxEnd a = lux_tube_end(tube, ends.x, 1.0f);
  LuxEnd b = lux_tube_end(tube, ends.y, -1.0f);

  mat3 basis = mat3((axis * tube.across - toward * tube.along) * tube.half_width, cross(toward, axis) * tube.radius,
                    axis * tube.along + toward * tube.across);
  float volume = tube.half_width * tube.radius;
  vec3 heights = lux_heights(basis);
  vec3 middle = a.circle[2] + b.circle[2];
  middle /= middle.z;
  middle += vec3(lux_middle(lux_clip_circle(vec3(vec2(heights), dot(heights, middle)))), 0.0f);

  mat3 core = warps.core * basis;
  mat3 skirt = warps.skirt * basis;
  mat2x3 flux = lux_warped_tube_flux(core, skirt, heights, a, b);

  LuxSight sight;
  sight.luminance =
      inside ? light.intensity * (light.radius > 0.0f ? volume : 0.0f)
             : lux_peak_candela(light) * (scale * scale * tube.half_width / (2.0f * tube_length + LUX_PI * radius));
  sight.plain = lux_moment_from_flux(basis, volume, lux_tube_flux(basis, a, b), middle);
  sight.core = lux_moment_from_flux(core, volume, flux[0], middle);
  sight.skirt = lux_moment_from_flux(skirt, volume, flux[1], middle);
  sight.volume = volume;
  vec3 seen_centre = (inside ? toward : frame * centre * scale) * lux_cos_silhouette(tube.radius);
  sight.spread = lux_spread(warps, basis[0] * (tube.radius / tube.half_width), basis[1], seen_centre) +
                 lux_spread(warps, axis * (0.58f * min(tube_length, 1e6f)), vec3(0.0f), seen_centre);
  return sight;
}

#endif
