// The broad part of each lobe, integrated over an image by its nodes. textured.glsl says what that part is.
#ifndef LUXPROBE_LUMINAIRES_NODES_GLSL
#define LUXPROBE_LUMINAIRES_NODES_GLSL

#include "luxprobe/luminaires/bindings.glsl"
#include "luxprobe/luminaires/kernels.glsl"

// The root of the floor, for an emitter of unit half sizes: about the square of the nodes' spacing.
const float LUX_NODE_FLOOR = 0.08;

float lux_squared_half_size(LuxScreen screen) {
  return 0.5 * (dot(screen.basis[0], screen.basis[0]) + dot(screen.basis[1], screen.basis[1]));
}

// For the nodes, and for the sparks.
vec2 lux_floors(LuxScreen screen) {
  vec2 roots =
      lux_squared_half_size(screen) * vec2(LUX_NODE_FLOOR, min(4.0 * lux_image.spark_variance, LUX_NODE_FLOOR));
  return roots * roots + 1e-30;
}

// The integrals of each lobe's broad part: times the image, and in alpha alone.
struct LuxBroadLight {
  vec4 diffuse;
  vec4 specular;
};

// How far the few distant nodes can stand for all the others, from 0 to 1: wholly, where both lobes change over some
// four half sizes and the horizon is well clear. `foot` and `glint` are places that each lobe lights well.
float lux_remoteness(LuxScreen screen, vec2 foot, vec2 glint) {
  float spread = lux_diffuse_kernel(screen, foot).spread;
  if (screen.lobe.surface.lobe != LUX_FRESNEL_DIFFUSE) spread = min(spread, lux_specular_kernel(screen, glint).spread);
  vec3 heights = lux_heights(screen.basis);
  return smoothstep(12.0, 16.0, spread / (lux_squared_half_size(screen) + 1e-20)) *
         smoothstep(1.0, 1.5, heights.z / (abs(heights.x) + abs(heights.y) + 1e-20));
}

LuxBroadLight lux_broad_light(LuxScreen screen, vec2 foot, vec2 glint) {
  vec2 floors = lux_floors(screen);
  float remoteness = lux_remoteness(screen, foot, glint);
  int last = remoteness < 1.0 ? lux_image.node_count : LUX_DISTANT_NODES;
  LuxBroadLight sum = LuxBroadLight(vec4(0.0), vec4(0.0));
  for (int i = remoteness > 0.0 ? 0 : LUX_DISTANT_NODES; i < last; ++i) {
    LuxImageNode node = lux_image.nodes[i];
    float share = i < LUX_DISTANT_NODES ? remoteness : 1.0 - remoteness;
    float node_floor = i < LUX_DISTANT_NODES + LUX_NEAR_NODES ? floors.x : floors.y;
    LuxKernel diffuse = lux_diffuse_kernel(screen, node.place);
    LuxKernel specular = lux_specular_kernel(screen, node.place);
    sum.diffuse +=
        vec4(node.light, node.area) * (share * diffuse.height / (diffuse.spread * diffuse.spread + node_floor));
    sum.specular +=
        vec4(node.light, node.area) * (share * specular.height / (specular.spread * specular.spread + node_floor));
  }
  return sum;
}

#endif
