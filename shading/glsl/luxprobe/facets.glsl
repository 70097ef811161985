// Divide a half vector's x and y by GGX's two alphas, and its visible normals become a plain cosine about the view,
// stretched the opposite way (Heitz 2018). A direction in that space is called a facet here.
//
// In the subset that GLSL and C++ share.
#ifndef LUXPROBE_FACETS_GLSL
#define LUXPROBE_FACETS_GLSL

#include "luxprobe/fresnel.glsl"
#include "luxprobe/types.glsl"

// Along the tangent and across it, as in KHR_materials_anisotropy.
vec2 lux_alphas(float roughness, float anisotropy) {
  float alpha = roughness * roughness;
  return vec2(mix(alpha, 1.0f, anisotropy * anisotropy), alpha);
}

// The weight of the methods for isotropic GGX: 1 with no anisotropy, and 0 once the alphas are 5% apart.
float lux_isotropy(float roughness, float anisotropy) {
  vec2 alphas = lux_alphas(clamp(roughness, LUX_MIN_ROUGHNESS, 1.0f), anisotropy);
  return clamp(1.0f - (alphas.x - alphas.y) / (0.05f * alphas.y), 0.0f, 1.0f);
}

// In a frame whose x is the tangent and whose z is the normal.
struct LuxFacets {
  vec3 view;
  vec3 alphas;   // Their z is 1.
  vec3 stretch;  // One over them.
  float view_masking;
};

LuxFacets lux_facets(vec3 view, vec2 alphas) {
  return LuxFacets(view, vec3(alphas, 1.0f), vec3(1.0f / alphas, 1.0f), length(view * vec3(alphas, 1.0f)));
}

// A facet's visible area; and that times the rest of the BRDF, for f0 = 1 and for f0 = 0. The highlight is 2 / pi times
// the integral of those over unit facets.
vec3 lux_facet_light(LuxFacets facets, vec3 facet) {
  vec3 halfway = facet * facets.alphas;
  float size_squared = dot(halfway, halfway) + 1e-16f;
  float seen = max(dot(facets.view, halfway), 0.0f);
  vec3 to_light = halfway * (2.0f * seen) - facets.view * size_squared;  // Its length cancels.
  float cos_light = max(to_light.z, 0.0f);
  float masking = cos_light * facets.view_masking + facets.view.z * length(to_light * facets.alphas);
  float lit = seen * cos_light / (masking + 1e-30f);
  return vec3(seen, lit, lit * lux_fresnel(vec3(0.0f), seen * inversesqrt(size_squared)).r);
}

#endif
