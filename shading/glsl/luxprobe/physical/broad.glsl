// Sheen and the Fresnel-weighted diffuse over an emitter. Both are broad, so a short Gauss rule over each wedge of the
// rim's fan finds their mean, which then scales the exact diffuse light. The nodes are spread by direction, and every
// one lies in what shows of the emitter; so however near that is, none stands out as a dot.
#ifndef LUXPROBE_PHYSICAL_BROAD_GLSL
#define LUXPROBE_PHYSICAL_BROAD_GLSL

#include "luxprobe/lobes.glsl"
#include "luxprobe/physical/rim.glsl"

// Each rule gives a node, from 0 to 1, and its weight. This is Gauss's of 3 points, on each of `parts` equal parts.
vec2 lux_node_along_rim(int i, int parts) {
  int place = i % 3;
  return vec2((float(i / 3) + 0.5f + 0.38729833f * float(place - 1)) / float(parts), place == 1 ? 1.6f : 1.0f);
}

// From the hub to the rim, weighted by the radius: Gauss and Jacobi's of 2 points.
vec2 lux_coarse_ring(int i) { return i == 0 ? vec2(0.35505103f, 0.36391724f) : vec2(0.84494897f, 0.63608276f); }

// Gauss's of 6 points, drawn toward the rim: the sheen of a low roughness is a thin band along the horizon.
vec2 lux_fine_ring(int i) {
  const float crowding = 0.7f;
  vec2 node = i % 3 == 0   ? vec2(0.11930959f, 0.46791393f)
              : i % 3 == 1 ? vec2(0.33060469f, 0.36076157f)
                           : vec2(0.46623476f, 0.17132449f);
  float offset = i < 3 ? -node.x : node.x;
  float radius = 0.5f + offset + crowding * (0.25f - offset * offset);
  return vec2(radius, node.y * radius * (1.0f - 2.0f * crowding * offset));
}

// The lobe and Lambert's, each times the cosine and pi.
vec2 lux_broad_node(LuxLobe lobe, vec3 to_light) {
  float cos_light = max(to_light.z, 1e-9f);
  vec3 view = lobe.surface.view;
  return vec2(lobe.surface.lobe == LUX_SHEEN ? LUX_PI * lux_sheen(lobe, vec3(lux_bearing(to_light + view)), cos_light)
                                             : cos_light * lux_unreflected(view, to_light),
              cos_light);
}

// Over one wedge, the integrals of the lobe and of Lambert's, but for a constant factor.
vec2 lux_broad_wedge(LuxLobe lobe, vec3 hub, mat3 piece) {
  bool is_sheen = lobe.surface.lobe == LUX_SHEEN;
  int parts = is_sheen ? 2 : 1;
  vec2 sum = vec2(0.0f);
  for (int i = 0; i < 3 * parts; ++i) {
    vec2 along = lux_node_along_rim(i, parts);
    vec3 before = mix(piece[0], piece[1], along.x);
    vec3 after = mix(piece[1], piece[2], along.x);
    vec4 edge = lux_bearing(mix(before, after, along.x));
    float cosine = dot(hub, vec3(edge));
    float inverse = 1.0f / max(1.0f + cosine, 1e-6f);
    vec3 outward = vec3(edge) - hub * cosine;
    // The solid angle that the spoke sweeps as its end moves along the piece.
    float weight = along.y * abs(dot(cross(hub, outward), after - before)) * edge.w * inverse;
    for (int j = 0; j < (is_sheen ? 6 : 2); ++j) {
      // Radii are those of Lambert's equal-area map about the hub.
      vec2 ring = is_sheen ? lux_fine_ring(j) : lux_coarse_ring(j);
      float drop = ring.x * ring.x * (1.0f - cosine);
      vec3 to_light = hub * (1.0f - drop) + outward * (ring.x * sqrt(max(2.0f - drop, 0.0f) * inverse));
      sum += weight * ring.y * lux_broad_node(lobe, to_light);
    }
  }
  return sum;
}

// The lobe's integral as a share of Lambert's. `lobe` is in the frame of the rim, and `hub` is a unit direction in it.
float lux_broad_share(LuxLobe lobe, LuxRim rim, vec3 hub) {
  vec2 sum = 1e-20f * lux_broad_node(lobe, hub);  // For a rim that rounding has left no area.
  LuxRound way = lux_start_round(rim);
  do {
    way = lux_go_on(way, rim);
    if (way.shows) sum += lux_broad_wedge(lobe, hub, way.piece);
  } while (!way.is_last);
  return sum.x / sum.y;
}

#endif
