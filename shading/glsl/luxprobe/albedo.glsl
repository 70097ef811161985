// The share of an even sky's light that GGX reflects: x for f0 = 1, and y for f0 = 0. Any other f0 lies in between.
//
// In the subset that GLSL and C++ share.
#ifndef LUXPROBE_ALBEDO_GLSL
#define LUXPROBE_ALBEDO_GLSL

#include "luxprobe/facets.glsl"
#include "luxprobe/physical/albedo_table.glsl"
#include "luxprobe/physical/fit.glsl"

// Within 0.002 at any roughness and view.
vec2 lux_albedo(float roughness, float cos_view) {
  LuxView view = lux_view(clamp(roughness, LUX_MIN_ROUGHNESS, 1.0f), vec3(0.0f, 0.0f, min(cos_view, 1.0f)));
  vec2 fitted = max(lux_albedo_table(lux_table_position(view)), 0.0f);
  float white = 1.0f - view.graze * fitted.x;  // So that a mirror loses nothing.
  return vec2(white, min(fitted.y, white));
}

// A sum over facets on a Fibonacci spiral, as a share of their visible area, whose integral is known.
vec2 lux_anisotropic_albedo(LuxFacets facets) {
  const int count = 256;
  vec2 spoke = vec2(1.0f, 0.0f);
  vec3 sum = vec3(0.0f);
  for (int i = 0; i < count; ++i) {
    float height = (float(i) + 0.5f) / float(count);
    sum += lux_facet_light(facets, vec3(spoke * sqrt(1.0f - height * height), height));
    spoke = spoke * -0.73736888f + vec2(-spoke.y, spoke.x) * 0.67549029f;
  }
  return min(vec2(sum.y, sum.z) * ((facets.view_masking + facets.view.z) / sum.x), 1.0f);
}

// Of a surface whose lobe is GGX, isotropic or not.
vec2 lux_albedo(LuxSurface surface) {
  float cos_view = clamp(dot(surface.normal, surface.view), LUX_MIN_COS_VIEW, 1.0f);
  vec2 albedo = lux_albedo(surface.roughness, cos_view);
  if (surface.lobe != LUX_ANISOTROPIC_GGX) return albedo;
  // The lobe is symmetric, so the signs of the view's parts do not matter.
  vec3 across = cross(surface.normal, surface.tangent);
  vec2 heading = vec2(dot(cross(across, surface.normal), surface.view), dot(across, surface.view));
  heading = abs(heading) + vec2(1e-12f, 0.0f);
  vec3 view = vec3(normalize(heading) * sqrt(1.0f - cos_view * cos_view), cos_view);
  vec2 alphas = lux_alphas(clamp(surface.roughness, LUX_MIN_ROUGHNESS, 1.0f), surface.anisotropy);
  return mix(lux_anisotropic_albedo(lux_facets(view, alphas)), albedo,
             lux_isotropy(surface.roughness, surface.anisotropy));
}

#endif
