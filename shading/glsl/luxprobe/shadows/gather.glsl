// Lists the faces that stand in an aperture.
#ifndef LUXPROBE_SHADOWS_GATHER_GLSL
#define LUXPROBE_SHADOWS_GATHER_GLSL

#include "luxprobe/shadows/blocker.glsl"

// With more faces than this in the way, a shadow takes the cheaper path of dense.glsl.
const int LUX_MOST_BLOCKERS = 64;

LuxBlocker lux_blockers[LUX_MOST_BLOCKERS];
uint lux_entries[LUX_MOST_BLOCKERS];  // For each: its index in 6 bits, and its least and greatest y in 13 bits apiece.

const float LUX_ENTRY_STEP = 2.0 / 8191.0;

uint lux_entry(int index, vec2 range) {
  vec2 steps = (clamp(range, -1.0, 1.0) + 1.0) / LUX_ENTRY_STEP;
  return uint(index) | uint(steps.x) << 6 | min(uint(steps.y) + 1u, 8191u) << 19;
}

int lux_entry_index(uint entry) { return int(entry & 63u); }
vec2 lux_entry_range(uint entry) { return vec2(entry >> 6 & 8191u, entry >> 19) * LUX_ENTRY_STEP - 1.0; }

// The least and the greatest value of a half plane over the square.
vec2 lux_extremes(vec3 plane) { return plane.z + vec2(-1.0, 1.0) * (abs(plane.x) + abs(plane.y)); }

// What lux_gather gives in place of a count.
const int LUX_ALL_HIDDEN = -1;
const int LUX_TOO_MANY = LUX_MOST_BLOCKERS + 1;

// Fills lux_blockers and lux_entries, and returns their count.
int lux_gather(LuxLight light, LuxSurface surface, LuxAperture aperture) {
  mat3 dual = lux_cofactors(aperture.basis);
  mat4x3 walls = mat4x3(dual[2] + dual[0], dual[2] - dual[0], dual[2] + dual[1], dual[2] - dual[1]);
  vec3 up = surface.lobe == LUX_MEDIUM ? vec3(0.0) : surface.normal;

  LuxTreeWalk walk = lux_walk_tree(light);
  int count = 0;
  while (walk.address < walk.end && count != LUX_ALL_HIDDEN && count != LUX_TOO_MANY) {
    while (lux_is_at_node(walk)) {
      LuxNode node = lux_node(walk, surface.position);
      float margin = min(min(lux_support(node, walls[0]), lux_support(node, walls[1])),
                         min(lux_support(node, walls[2]), lux_support(node, walls[3])));
      margin = min(margin, min(lux_support(node, up), lux_support(node, -aperture.ahead) + aperture.depths.y));
      lux_pass_node(walk, node, margin >= 0.0);
    }
    if (walk.faces == 0) break;

    LuxFace face = lux_next_face(walk, surface.position);
    LuxBlocker blocker = lux_blocker(light, aperture, face);
    vec2 inside = lux_extremes(blocker.nearness);
    // Over a solid, the face must also be nearer than all of that to be sure of hiding it.
    if (lux_is_solid(light)) inside.x = inside.x * aperture.depths.x - dot(aperture.ahead, aperture.basis[2]);
    float margin = lux_most(up * face.corners);
    for (int i = 0; i < 4; ++i) {
      inside = min(inside, lux_extremes(blocker.sides[i]));
      margin = min(margin, lux_most(walls[i] * face.corners));
    }
    if (!lux_can_hide(light, aperture, face) || min(margin, inside.y) < 0.0) continue;

    vec4 depths = dual[2] * face.corners;
    vec4 heights = dual[1] * face.corners / max(depths, 1e-24);
    vec2 range = lux_least(depths) > 0.0 ? vec2(lux_least(heights), lux_most(heights)) : vec2(-1.0, 1.0);
    if (count < LUX_MOST_BLOCKERS) {
      lux_blockers[count] = blocker;
      lux_entries[count] = lux_entry(count, range);
    }
    count = inside.x > 0.0 ? LUX_ALL_HIDDEN : count + 1;
  }
  return count;
}

#endif
