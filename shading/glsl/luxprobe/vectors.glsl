// Vector helpers that stay finite on zero vectors. Drivers may assume that no NaN occurs, so a result cannot be
// repaired afterwards: the guard has to come before the division.
//
// The fitter compiles this file as C++ too, where a literal that meets a vector needs its f.
#ifndef LUXPROBE_VECTORS_GLSL
#define LUXPROBE_VECTORS_GLSL

#include "luxprobe/types.glsl"

// The least divisor. It is a normal float, so no driver flushes it to zero.
const float LUX_TINY = 1e-36;

// ?: between expressions compiles to a branch, and between names to a select. SwiftShader's compile time doubles with
// each branch in a row, so cheap choices on the main path go through these.
float lux_select(bool condition, float yes, float no) { return condition ? yes : no; }
vec2 lux_select(bool condition, vec2 yes, vec2 no) { return condition ? yes : no; }
vec3 lux_select(bool condition, vec3 yes, vec3 no) { return condition ? yes : no; }

float lux_square(float x) { return x * x; }

float lux_length_squared(vec3 v) { return dot(v, v); }

vec3 lux_normalize_or(vec3 v, vec3 fallback) {
  float length_squared = dot(v, v);
  return lux_select(length_squared > LUX_TINY, v * inversesqrt(max(length_squared, LUX_TINY)), fallback);
}

vec3 lux_limit_length(vec3 v, float limit) { return v * min(1.0, limit * inversesqrt(max(dot(v, v), LUX_TINY))); }

// `v` turned by the angle whose cosine and sine are `turn`.
vec2 lux_turned(vec2 v, vec2 turn) { return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x); }

// Of two spans, each (first, last).
vec2 lux_overlap(vec2 span, vec2 other) { return vec2(max(span.x, other.x), min(span.y, other.y)); }

// The built-in loses its digits for negative arguments.
vec2 lux_asinh(vec2 x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0f)); }

// `axis` is a unit vector, here and below.
vec3 lux_part_square_to(vec3 axis, vec3 v) { return v - axis * dot(v, axis); }

// Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
vec3 lux_any_square_to(vec3 axis) {
  float side = axis.z >= 0.0 ? 1.0 : -1.0;
  float scale = -axis.x / (side + axis.z);
  return vec3(1.0 + side * axis.x * scale, side * axis.y * scale, -side * axis.x);
}

// The unit vector square to `axis` that is nearest to `v`. Where `v` is nearly along the axis, projecting it would
// leave only rounding, in any direction; what a cross product leaves is still square to the axis.
vec3 lux_unit_square_to(vec3 axis, vec3 v) {
  return lux_normalize_or(cross(cross(axis, v), axis), lux_any_square_to(axis));
}

#endif
