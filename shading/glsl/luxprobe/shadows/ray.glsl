// Hard shadows.
#ifndef LUXPROBE_SHADOWS_RAY_GLSL
#define LUXPROBE_SHADOWS_RAY_GLSL

#include "luxprobe/shadows/tree.glsl"

// Whether none of the light's triangles lies between `origin` and origin + reach x `to_light`.
bool lux_is_in_sight(LuxLight light, vec3 origin, vec3 to_light, float reach) {
  vec3 slowness = 1.0 / mix(to_light, vec3(1e-18), lessThan(abs(to_light), vec3(1e-18)));
  LuxTreeWalk walk = lux_walk_tree(light);
  bool clear = true;
  while (clear && walk.address < walk.end) {
    while (lux_is_at_node(walk)) {
      LuxNode node = lux_node(walk, origin);
      vec3 middle = node.centre * slowness;
      vec3 half_span = node.half_size * abs(slowness);
      float entry = max(lux_most(middle - half_span), 0.0);
      // The factor covers the rounding of these distances (Ize 2013).
      lux_pass_node(walk, node, entry <= min(lux_least(middle + half_span), reach) * 1.000001);
    }
    if (walk.faces == 0) break;
    LuxFace face = lux_next_face(walk, origin);
    clear = !face.counts || lux_least(to_light * face.sides) < 0.0 ||
            dot(face.away, to_light) * reach <= face.gap + face.contact;
  }
  return clear;
}

#endif
