// What the fit of GGX depends on, and what it gives. The numbers themselves are in table.glsl.
#ifndef LUXPROBE_PHYSICAL_FIT_GLSL
#define LUXPROBE_PHYSICAL_FIT_GLSL

#include "luxprobe/types.glsl"

struct LuxView {
  vec3 direction;  // In the surface's frame, so y is 0.
  float alpha;
  float graze;  // From 0 to 1, as the horizon comes to matter: the lobe's width against its height above it.
};

LuxView lux_view(float roughness, vec3 direction) {
  float alpha = roughness * roughness;
  float cosine = max(direction.z, LUX_MIN_COS_VIEW);
  return LuxView(vec3(direction.x, 0.0f, cosine), alpha, alpha / (alpha + cosine));
}

// The table's two variables, each within about -1 to 1. GGX changes fastest where alpha and the view's cosine are both
// small, and there it depends on their ratio alone; these spread that corner out into a whole side.
vec2 lux_table_position(LuxView view) {
  float cosine = view.direction.z;
  return vec2(1.0f - 2.0f * sqrt(cosine / (cosine + 4.0f * view.alpha)), sqrt(2.0f * (view.alpha + cosine)) - 1.1f);
}

// Corrections to three lobes. Past the two shapes, the components belong to the core, the skirt and the plain cosine,
// unless a comment says otherwise. One that must not be negative is stored as its square root.
struct LuxFit {
  vec3 core_shape;  // How far its axis leans, how much narrower it is, and how much more so sideways.
  vec3 skirt_shape;
  vec3 weight;
  vec3 narrow_weight;  // How log2 of its weight follows lux_log_narrowing at its mean height,
  vec3 band_weight;    // and lux_in_horizon_band.
  vec3 growth;         // How much more it weighs once an emitter fills it.
  vec2 tilt;           // How much brighter it is on the eye's side.
  // How soon, as an emitter grows, the exact value at one point stops speaking for all of it. The fourth is the same
  // for all three, as their mean directions part.
  vec4 reach;
  vec3 band_reach;    // How log2 of the square of that follows lux_in_horizon_band.
  vec2 blur;          // How far an emitter's width lowers GGX's ridge, and how far it draws that point to the ridge.
  vec3 shadow;        // How far above the horizon the microfacets shade each other.
  vec3 fresnel_gain;  // How Fresnel's mean over a wide emitter departs from its value at the mean direction:
  vec3 fresnel_lift;  // by a factor, by a constant,
  vec2 fresnel_tilt;  // and by a slope toward the eye.
};

#endif
