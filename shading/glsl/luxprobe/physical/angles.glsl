// Angles to the last bit or two of a float. Vulkan lets a driver's acos and atan be wrong by 4096 of those.
#ifndef LUXPROBE_PHYSICAL_ANGLES_GLSL
#define LUXPROBE_PHYSICAL_ANGLES_GLSL

#include "luxprobe/vectors.glsl"

// `v` turned by the angle whose cosine and sine are `turn`.
vec2 lux_turned(vec2 v, vec2 turn) { return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x); }

// The length of an arc of up to half a circle over that of its chord, as numerator and denominator, from the cosine of
// half its angle. Within 3e-7.
vec2 lux_arc_over_chord(float cos_half) {
  float t = 1.0f - cos_half;
  return vec2(1.0f + t * (-0.43339035f + t * (0.01617661f + t * 0.00107481f)),
              1.0f + t * (-0.76672377f + t * 0.13842134f));
}

// The angle between two unit vectors. Their sum and difference keep the digits that their dot product would lose.
float lux_angle_between(vec2 a, vec2 b) {
  vec2 ratio = lux_arc_over_chord(0.5f * length(a + b));
  return length(a - b) * ratio.x / ratio.y;
}

float lux_angle_over_sine(float cos_half) {
  vec2 ratio = lux_arc_over_chord(cos_half);
  return ratio.x / (ratio.y * cos_half + 1e-12f);
}

// One over a length. Two of these and an angle over its sine, all at their greatest, still have a finite product.
float lux_nearness(vec3 p) { return inversesqrt(dot(p, p) + 1e-24f); }

// The mean of 1 / |p|^2 along the straight edge from a to b, which is its angle over |a x b|.
float lux_edge_weight(vec3 a, vec3 b) {
  float near_a = lux_nearness(a);
  float near_b = lux_nearness(b);
  return near_a * near_b * lux_angle_over_sine(0.5f * length(a * near_a + b * near_b));
}

// asinh(x) / x, for x >= 0.
float lux_asinh_over_x(float x) {
  float x2 = x * x;
  float series = 1.0f + x2 * (-1.0f / 6.0f + x2 * (3.0f / 40.0f + x2 * (-15.0f / 336.0f + x2 * (105.0f / 3456.0f))));
  return x < 0.3f ? series : log(x + sqrt(1.0f + x2)) / max(x, 0.3f);
}

// The cosine and sine of an angle of up to 1.3 radians.
vec2 lux_small_turn(float angle) {
  float x = angle * angle;
  return vec2(1.0f + x * (-0.5f + x * (1.0f / 24.0f + x * (-1.0f / 720.0f + x * (1.0f / 40320.0f)))),
              angle * (1.0f + x * (-1.0f / 6.0f + x * (1.0f / 120.0f + x * (-1.0f / 5040.0f + x / 362880.0f)))));
}

#endif
