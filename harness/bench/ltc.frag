// The baseline for a rect: "Real-Time Polygonal-Light Shading with Linearly Transformed Cosines" (Heitz, Dupuy, Hill
// and Neubelt 2016), both lobes, with the edge integral and Fresnel term of Hill and Heitz's talk of that year. Like
// the core, it works out what depends on the surface alone before the loop over the lights.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "luxprobe/vectors.glsl"
#include "shade_layout.glsl"

layout(set = 0, binding = 0) uniform sampler2D matrices;
layout(set = 0, binding = 1) uniform sampler2D amplitudes;

mat3 to_surface;
mat3 to_cosine;
vec3 amplitude;

void prepare(LuxSurface surface) {
  vec3 toward_eye = lux_unit_square_to(surface.normal, surface.view);
  to_surface = transpose(mat3(toward_eye, cross(surface.normal, toward_eye), surface.normal));
  vec2 place = vec2(surface.roughness, sqrt(1.0 - clamp(dot(surface.normal, surface.view), 0.0, 1.0)));
  place = (place * 63.0 + 0.5) / 64.0;
  vec4 m = textureLod(matrices, place, 0.0);
  to_cosine = mat3(m.x, 0.0, m.y, 0.0, 1.0, 0.0, m.z, 0.0, m.w) * to_surface;
  vec2 sums = textureLod(amplitudes, place, 0.0).xy;
  amplitude = surface.f0 * sums.x + (1.0 - surface.f0) * sums.y;
}
#define LUX_BEFORE_THE_LIGHTS(light, surface) prepare(surface)

// Between two unit vectors; over 2 pi.
float edge_integral(vec3 from, vec3 to) {
  float cosine = dot(from, to);
  float x = abs(cosine);
  float acute = (0.8543985 + (0.4965155 + 0.0145206 * x) * x) / (3.4175940 + (4.1616724 + x) * x);
  float angle_over_sine = cosine > 0.0 ? acute : 0.5 * inversesqrt(max(1.0 - x * x, 1e-7)) - acute;
  return (from.x * to.y - from.y * to.x) * angle_over_sine;
}

vec3 on_horizon(vec3 above, vec3 below) { return normalize(below * above.z - above * below.z); }

// The part of an edge that is above the horizon. It notes where the outline sets, and where it rises.
float clipped_edge(vec3 from, vec3 to, inout vec3 setting, inout vec3 rising) {
  if (from.z <= 0.0 && to.z <= 0.0) return 0.0;
  if (to.z <= 0.0) to = setting = on_horizon(from, to);
  if (from.z <= 0.0) from = rising = on_horizon(to, from);
  return edge_integral(from, to);
}

float form_factor(vec3 centre, vec3 across, vec3 up) {
  vec3 a = normalize(centre - across - up);
  vec3 b = normalize(centre + across - up);
  vec3 c = normalize(centre + across + up);
  vec3 d = normalize(centre - across + up);
  vec3 setting = vec3(1.0, 0.0, 0.0);
  vec3 rising = setting;
  float sum = clipped_edge(a, b, setting, rising) + clipped_edge(b, c, setting, rising) +
              clipped_edge(c, d, setting, rising) + clipped_edge(d, a, setting, rising);
  return abs(sum + edge_integral(setting, rising));
}

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 centre = light.position - surface.position;
  vec3 across = 0.5 * light.width * light.right;
  vec3 up = 0.5 * light.height * cross(light.right, light.direction);
  vec3 nits = light.two_sided || dot(centre, light.direction) < 0.0 ? light.intensity : vec3(0.0);
  return LuxLighting(nits * form_factor(to_surface * centre, to_surface * across, to_surface * up),
                     nits * amplitude * form_factor(to_cosine * centre, to_cosine * across, to_cosine * up));
}

#include "shade_loop.glsl"
// After the loop, which it calls.
#include "shade_fragment.glsl"
