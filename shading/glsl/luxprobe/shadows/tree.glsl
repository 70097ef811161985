// The occluders, as lux::shadow_trees (luxprobe/lights/shadow_tree.h) packs them. Whole numbers are stored as floats.
//
//   a light's record   (the address of its tree, the address after it, 0, 0)
//   a node             (its box's centre, the address after its subtree), (half the box's size, its count of faces)
//   a face             four corners, and beside them its unit normal and its `contact`. A triangle repeats its third.
//
// A node is followed by its faces, or else by its two subtrees. So a walk needs no stack (Smits 1998).
#ifndef LUXPROBE_SHADOWS_TREE_GLSL
#define LUXPROBE_SHADOWS_TREE_GLSL

#include "luxprobe/shadows/layout.glsl"
#include "luxprobe/vectors.glsl"

// A texture, since lavapipe reads one several times faster than it does a buffer.
layout(set = LUX_SHADOW_SET, binding = LUX_SHADOW_TREE_BINDING) uniform sampler2D lux_shadow_tree;

vec4 lux_tree_word(int address) {
  return texelFetch(lux_shadow_tree,
                    ivec2(uint(address) % LUX_SHADOW_TREE_WIDTH, uint(address) / LUX_SHADOW_TREE_WIDTH), 0);
}

float lux_least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float lux_least(vec4 v) { return min(min(v.x, v.y), min(v.z, v.w)); }
float lux_most(vec3 v) { return max(v.x, max(v.y, v.z)); }
float lux_most(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }

// Positions are relative to the point that is shaded, here and in all of shadows/.
struct LuxNode {
  vec3 centre;
  vec3 half_size;
  int after;
  int faces;
};

struct LuxTreeWalk {
  int address;
  int end;
  int faces;          // That are left in the leaf at hand.
  int outside_until;  // The faces before this address are of a closed surface that the origin is outside.
};

LuxTreeWalk lux_walk_tree(LuxLight light) {
  vec4 record = lux_tree_word(light.record);
  return LuxTreeWalk(int(record.x), int(record.y), 0, 0);
}

bool lux_is_at_node(LuxTreeWalk walk) { return walk.faces == 0 && walk.address < walk.end; }

LuxNode lux_node(LuxTreeWalk walk, vec3 origin) {
  vec4 first = lux_tree_word(walk.address);
  vec4 second = lux_tree_word(walk.address + 1);
  return LuxNode(first.xyz - origin, second.xyz, int(first.w), int(second.w));
}

void lux_pass_node(inout LuxTreeWalk walk, LuxNode node, bool enter) {
  walk.address = enter ? walk.address + 2 : node.after;
  walk.faces = enter ? max(node.faces, 0) : 0;
  bool outside = node.faces == LUX_SHELL_NODE && lux_most(abs(node.centre) - node.half_size) > 0.0;
  walk.outside_until = outside ? node.after : walk.outside_until;
}

// The greatest dot product of a direction with any point of the box.
float lux_support(LuxNode node, vec3 direction) {
  return dot(node.centre, direction) + dot(node.half_size, abs(direction));
}

struct LuxFace {
  mat4x3 corners;
  mat4x3 sides;  // Normals of the planes through the origin and each edge, of any length. They point inward.
  vec3 away;     // Its own plane is dot(away, p) = gap.
  float gap;
  float contact;  // Whatever is nearer to that plane than this lies on it.
  bool counts;    // False if the origin does, or if it is at the back of a closed surface.
};

LuxFace lux_next_face(inout LuxTreeWalk walk, vec3 origin) {
  vec4 a = lux_tree_word(walk.address);
  vec4 b = lux_tree_word(walk.address + 1);
  vec4 c = lux_tree_word(walk.address + 2);
  vec4 d = lux_tree_word(walk.address + 3);
  bool outside = walk.address < walk.outside_until;
  walk.address += 4;
  --walk.faces;

  mat4x3 corners = mat4x3(a.xyz - origin, b.xyz - origin, c.xyz - origin, d.xyz - origin);
  vec3 normal = vec3(a.w, b.w, c.w);
  float height = dot(normal, corners[0]);
  float turn = height < 0.0 ? -1.0 : 1.0;
  // In this form a shared edge gives its two faces exactly opposite planes, even with fused multiply-adds, so that no
  // light passes between them.
  mat4x3 sides = mat4x3(cross(corners[0] + corners[1], b.xyz - a.xyz), cross(corners[1] + corners[2], c.xyz - b.xyz),
                        cross(corners[2] + corners[3], d.xyz - c.xyz), cross(corners[3] + corners[0], a.xyz - d.xyz));
  sides[2] = c.xyz == d.xyz ? sides[1] : sides[2];
  return LuxFace(corners, sides * turn, normal * turn, abs(height), d.w, (outside ? -height : abs(height)) > d.w);
}

#endif
