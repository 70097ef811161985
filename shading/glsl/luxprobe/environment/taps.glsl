// A GGX lobe as a weighted sum of a few round blurs, each of which is one tap of a blurred map. Where the taps lie, how
// wide they are and what they weigh is fitted to the reference, by roughness and view. No sky enters that fit.
//
// The host library and the fitter compile this file as C++.
#ifndef LUXPROBE_ENVIRONMENT_TAPS_GLSL
#define LUXPROBE_ENVIRONMENT_TAPS_GLSL

#include "luxprobe/types.glsl"

#ifndef LUX_INLINE
#define LUX_INLINE
#endif

// A row of the table stands for one tap in the plane of incidence, or for a pair on either side of it.
const int LUX_TAP_PAIRS = 4;
const int LUX_TAP_ROWS = 12;  // The pairs come first.

// The table's nodes.
const int LUX_TAP_VIEWS = 13;
const int LUX_TAP_ROUGHNESSES = 9;

// From 0 to 1 each way. The view goes as its angle near the normal, and faster toward the horizon.
LUX_INLINE vec2 lux_tap_table_position(float cos_view, float sin_view, float roughness) {
  return vec2(sin_view / (1.0f + 2.5f * cos_view), roughness);
}

// What the table's numbers are in units of, which leaves them nearly the same for every smooth surface.
struct LuxTapUnits {
  float along;   // The plane of incidence.
  float across;  // A lobe grows thin toward the horizon.
  float level;
};

LUX_INLINE LuxTapUnits lux_tap_units(float cos_view, float alpha) {
  float across = alpha * (cos_view + alpha) / (1.0f + alpha);
  return LuxTapUnits(alpha, across, -log2(alpha * across));
}

// The unit vector at a stereographic offset from the z axis.
LUX_INLINE vec3 lux_tap_direction(float along, float across) {
  float scale = 2.0f / (1.0f + along * along + across * across);
  return vec3(scale * along, scale * across, scale - 1.0f);
}

// The blur of a whole level is a cosine to this power. Each is about 0.7 times as wide as the one before.
LUX_INLINE float lux_blur_exponent(int level) { return float(1 << level) - 0.5f; }

// The level whose blur has this variance along each axis, in square radians. It is below 0 if none is so wide.
LUX_INLINE float lux_level_of_variance(float variance) { return log2(variance < 0.6f ? 1.0f / variance - 1.0f : 0.5f); }

#endif
