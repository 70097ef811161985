// Where to look an image up, for a lobe that is narrow against the emitter.
//
// Over the emitter's plane, a linearly transformed cosine goes as 1 / Q^2, for a quadratic Q of the place. Along x, the
// integral of that over y is Student's t with two degrees of freedom, whose integral is t / sqrt(1 + t^2); and at each
// x it is nearly the same along y. So a lattice is drawn through those two in turn (Rosenblatt 1952), each cut to the
// emitter. No lookup falls outside it, and all move smoothly with the surface.
#ifndef LUXPROBE_LUMINAIRES_LOOKUPS_GLSL
#define LUXPROBE_LUMINAIRES_LOOKUPS_GLSL

#include "luxprobe/vectors.glsl"

// Q = least + steepness.x (x - peak.x)^2 + steepness.y (y - peak.y - shear (x - peak.x))^2
struct LuxSpot {
  vec2 peak;
  vec2 steepness;
  float shear;
  float least;
  vec2 reach;  // How far from the peak lookups go.
  vec2 ends;   // Of x, as values of that integral.
  float width;
};

vec2 lux_student_integral(vec2 t) { return t * inversesqrt(1.0 + t * t); }

// The t at a share of the way between two values of the integral, and its rate.
vec2 lux_student_place(vec2 ends, float share) {
  float value = mix(ends.x, ends.y, share);
  float stretch = inversesqrt(max(1.0 - value * value, 1e-7));
  return stretch * vec2(value, max(ends.y - ends.x, 0.0) * stretch * stretch);
}

// Q is |form (q - middle, 1)|^2, where `middle` is a place that the lobe lights well. What is to be looked up ends
// where Q is `last` times as large as there. The numbers are empirical, and the error changes little with them.
LuxSpot lux_spot(mat3 form, vec2 middle, float last) {
  const float least_steepness = 0.4;  // Keeps the peak near a small emitter, over which Q hardly changes.
  float scale = 1.0 / (dot(form[2], form[2]) + 1e-24);
  vec3 curvature = vec3(dot(form[0], form[0]), dot(form[0], form[1]), dot(form[1], form[1])) * scale;
  vec2 slope = vec2(dot(form[0], form[2]), dot(form[1], form[2])) * scale;

  LuxSpot spot;
  spot.steepness.y = curvature.z + least_steepness;
  spot.shear = -curvature.y / spot.steepness.y;
  spot.steepness.x = max(curvature.x + spot.shear * curvature.y, 0.0) + least_steepness;
  vec2 shift = -vec2(slope.x + spot.shear * slope.y, slope.y) / spot.steepness;
  spot.peak = middle + vec2(shift.x, shift.y + spot.shear * shift.x);
  spot.least = max(1.0 - dot(shift * shift, spot.steepness), 0.05);
  spot.reach = sqrt(last / spot.steepness);
  // A steep streak soon leaves by the top or the bottom.
  spot.reach.x = min(spot.reach.x, 0.4 * (2.0 + spot.reach.y) / (abs(spot.shear) + 1e-9));
  spot.width = 1.3 * sqrt(spot.least / spot.steepness.x);
  vec2 span = clamp(middle.x + vec2(-spot.reach.x, spot.reach.x), -1.0, 1.0);
  spot.ends = lux_student_integral((span - spot.peak.x) / spot.width);
  return spot;
}

// Lookup `index` of `count`: its place, and the area that the whole lattice would cover at the density there.
vec3 lux_lookup(LuxSpot spot, bool is_round, float index, float count) {
  vec2 square = vec2((index + 0.5) / count, fract(0.5 + 0.381966 * (index - 0.5 * (count - 1.0))));
  vec2 across = spot.width * lux_student_place(spot.ends, square.x);
  float x = spot.peak.x + across.x;
  float ridge = spot.peak.y + spot.shear * across.x;
  float width = 1.1 * sqrt((spot.least + spot.steepness.x * across.x * across.x) / spot.steepness.y);
  float chord = is_round ? sqrt(max(1.0 - x * x, 0.0)) : 1.0;
  vec2 span = clamp(clamp(ridge, -chord, chord) + vec2(-spot.reach.y, spot.reach.y), -chord, chord);
  vec2 down = width * lux_student_place(lux_student_integral((span - ridge) / width), square.y);
  return vec3(x, ridge + down.x, across.y * down.y);
}

#endif
