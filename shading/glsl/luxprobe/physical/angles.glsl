// Angles to the last bit or two of a float. Vulkan lets a driver's acos and atan be wrong by 4096 of those.
#ifndef LUXPROBE_PHYSICAL_ANGLES_GLSL
#define LUXPROBE_PHYSICAL_ANGLES_GLSL

#include "luxprobe/vectors.glsl"

// angle / sin(angle / 2), up to half a turn, as numerator and denominator: a rational fit, within 3e-7. `sum` is the
// length of the sum of the unit vectors that make the angle, which is 2 cos(angle / 2).
vec2 lux_arc_over_half_chord(float sum) {
  float t = 2.0f - sum;  // Short arcs then round to nothing, which a thin outline's edges rely on.
  return vec2(1.0f + t * (-0.216695175f + t * (0.0040441525f + t * 0.00013435125f)),
              0.5f + t * (-0.19168094f + t * 0.0173026675f));
}

// The angle between two unit vectors. Their sum and difference keep the digits that their dot product would lose.
float lux_angle_between(vec2 a, vec2 b) {
  vec2 ratio = lux_arc_over_half_chord(length(a + b));
  return 0.5f * length(a - b) * ratio.x / ratio.y;
}

// From the same `sum`, since sin(angle) = sum sin(angle / 2). The guard caps it at half a turn, where that is 0.
float lux_angle_over_sine(float sum) {
  vec2 ratio = lux_arc_over_half_chord(sum);
  return ratio.x / (ratio.y * sum + 1e-12f);
}

// One over a length. Two of these and an angle over its sine, all at their greatest, still have a finite product.
float lux_nearness(vec3 p) { return inversesqrt(dot(p, p) + 1e-24f); }

// A point's unit direction, and its nearness.
vec4 lux_bearing(vec3 p) { return vec4(p, 1.0f) * lux_nearness(p); }

// The mean of 1 / |p|^2 along the straight edge between two bearings, which is its angle over |a x b|.
float lux_edge_weight(vec4 a, vec4 b) { return a.w * b.w * lux_angle_over_sine(length(vec3(a) + vec3(b))); }

// asinh(x) / x, for x >= 0. Below 0.3 the logarithm loses digits, and Taylor's series is good to 1.3e-7.
float lux_asinh_over_x(float x) {
  float x2 = x * x;
  float series = 1.0f + x2 * (-1.0f / 6.0f + x2 * (3.0f / 40.0f + x2 * (-15.0f / 336.0f + x2 * (105.0f / 3456.0f))));
  return lux_select(x < 0.3f, series, log(x + sqrt(1.0f + x2)) / max(x, 0.3f));
}

// The cosine and sine of an angle of up to 1 radian, by Taylor's series: within 3e-7, where a driver's may be 5e-4 off.
vec2 lux_small_turn(float angle) {
  float x = angle * angle;
  return vec2(1.0f + x * (-0.5f + x * (1.0f / 24.0f + x * (-1.0f / 720.0f + x * (1.0f / 40320.0f)))),
              angle * (1.0f + x * (-1.0f / 6.0f + x * (1.0f / 120.0f + x * (-1.0f / 5040.0f + x / 362880.0f)))));
}

#endif
