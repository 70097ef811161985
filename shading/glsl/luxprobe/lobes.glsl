// What a surface does with the light from one direction. In the subset that GLSL and C++ share.
#ifndef LUXPROBE_LOBES_GLSL
#define LUXPROBE_LOBES_GLSL

#include "luxprobe/facets.glsl"
#include "luxprobe/fresnel.glsl"
#include "luxprobe/vectors.glsl"

// Brings a surface into the domain on which the lobes are defined. Interpolated and mapped normals often face away
// from the eye; such a view is taken as grazing.
LuxSurface lux_condition(LuxSurface surface) {
  surface.roughness = clamp(surface.roughness, LUX_MIN_ROUGHNESS, 1.0f);
  if (surface.lobe != LUX_MEDIUM && dot(surface.normal, surface.view) < LUX_MIN_COS_VIEW) {
    surface.view = lux_unit_square_to(surface.normal, surface.view) + LUX_MIN_COS_VIEW * surface.normal;
  }
  if (surface.lobe == LUX_ANISOTROPIC_GGX) surface.tangent = lux_unit_square_to(surface.normal, surface.tangent);
  return surface;
}

vec3 lux_mirror_direction(LuxSurface surface) { return reflect(-surface.view, surface.normal); }

// Drivers disagree on pow(0, y).
float lux_power(float base, float exponent) { return base > 0.0f ? pow(max(base, LUX_TINY), exponent) : 0.0f; }

// A surface with the part of its lobe that is the same for every direction of light worked out.
struct LuxLobe {
  LuxSurface surface;
  float cos_view;
  float alpha;
  float alpha_tangent;  // The greater alpha of the anisotropic lobe.
  vec3 bitangent;
  float view_masking;  // The view's length once the microsurface is stretched to roughness 1.
};

// The part of the Smith term that belongs to one direction (Heitz 2014, "Understanding the Masking-Shadowing
// Function").
float lux_masking(LuxLobe lobe, vec3 direction, float cos_normal) {
  if (lobe.surface.lobe == LUX_ANISOTROPIC_GGX) {
    return length(vec3(lobe.alpha_tangent * dot(lobe.surface.tangent, direction),
                       lobe.alpha * dot(lobe.bitangent, direction), cos_normal));
  }
  float alpha_squared = lobe.alpha * lobe.alpha;
  return sqrt(cos_normal * cos_normal * (1.0f - alpha_squared) + alpha_squared);
}

// `surface` has been through lux_condition.
LuxLobe lux_lobe(LuxSurface surface) {
  LuxLobe lobe;
  lobe.surface = surface;
  lobe.cos_view = max(dot(surface.normal, surface.view), LUX_MIN_COS_VIEW);
  lobe.alpha = surface.roughness * surface.roughness;
  lobe.alpha_tangent = lux_alphas(surface.roughness, surface.anisotropy).x;
  lobe.bitangent = cross(surface.normal, surface.tangent);
  lobe.view_masking = 0.0f;  // So that no member is undefined when the struct is passed on.
  lobe.view_masking = lux_masking(lobe, surface.view, lobe.cos_view);
  return lobe;
}

// Walter et al. 2007, with height-correlated Smith masking; anisotropic as in KHR_materials_anisotropy.
vec3 lux_ggx(LuxLobe lobe, vec3 to_light, vec3 halfway, float cos_light) {
  float cos_half = dot(lobe.surface.normal, halfway);
  vec2 distribution;  // Numerator and denominator, so that one division serves the whole lobe.
  if (lobe.surface.lobe == LUX_ANISOTROPIC_GGX) {
    float spread = lux_length_squared(vec3(dot(lobe.surface.tangent, halfway) / lobe.alpha_tangent,
                                           dot(lobe.bitangent, halfway) / lobe.alpha, cos_half));
    distribution = vec2(1.0f / (LUX_PI * lobe.alpha_tangent * lobe.alpha), spread * spread);
  } else {
    // The sine comes from a cross product: 1 - cos^2 has no digits left inside a sharp highlight.
    float alpha_squared = lobe.alpha * lobe.alpha;
    float spread = lux_length_squared(cross(lobe.surface.normal, halfway)) + alpha_squared * cos_half * cos_half;
    distribution = vec2(alpha_squared / LUX_PI, spread * spread);
  }
  float masking = cos_light * lobe.view_masking + lobe.cos_view * lux_masking(lobe, to_light, cos_light);
  return lux_fresnel(lobe.surface.f0, dot(lobe.surface.view, halfway)) *
         (0.5f * distribution.x * cos_light / (distribution.y * masking + 1e-30f));
}

// Estevez and Kulla 2017, with the visibility of Neubelt and Pettineo 2013.
float lux_sheen(LuxLobe lobe, vec3 halfway, float cos_light) {
  float sin_squared = min(lux_length_squared(cross(lobe.surface.normal, halfway)), 1.0f);
  float distribution = (2.0f + 1.0f / lobe.alpha) * lux_power(sin_squared, 0.5f / lobe.alpha) / (2.0f * LUX_PI);
  return distribution * cos_light / (4.0f * (cos_light + lobe.cos_view - cos_light * lobe.cos_view));
}

// Henyey and Greenstein 1941. The usual 1 + g^2 + 2 g cos is written as a length, which keeps its digits at the peak.
float lux_phase(float g, vec3 to_light, vec3 view) {
  float spread = max(lux_length_squared(to_light + g * view), 1e-12f);
  return (1.0f - g * g) / (4.0f * LUX_PI) * inversesqrt(spread) / spread;
}

// The share of the light from one direction that gets past the grazing part of Schlick's Fresnel term.
float lux_unreflected(vec3 view, vec3 to_light) {
  return 1.0f - lux_fresnel(vec3(0.0f), 0.5f * length(view + to_light)).r;
}

// The luminance of both lobes under one lux, at normal incidence, from the unit direction `to_light`.
LuxLighting lux_response(LuxLobe lobe, vec3 to_light) {
  LuxSurface surface = lobe.surface;
  if (surface.lobe == LUX_MEDIUM) {
    return LuxLighting(vec3(0.0f), vec3(lux_phase(surface.anisotropy, to_light, surface.view)));
  }
  float cos_light = max(dot(surface.normal, to_light), 0.0f);
  if (surface.lobe == LUX_FRESNEL_DIFFUSE) {
    return LuxLighting(vec3(cos_light * lux_unreflected(surface.view, to_light) / LUX_PI), vec3(0.0f));
  }
  // It vanishes for a light straight behind the view. That is below the horizon, so the lobes need only stay finite.
  vec3 halfway = to_light + surface.view;
  halfway *= inversesqrt(max(dot(halfway, halfway), LUX_TINY));
  vec3 specular;
  if (surface.lobe == LUX_SHEEN) {
    specular = surface.f0 * lux_sheen(lobe, halfway, cos_light);
  } else if (surface.lobe == LUX_PHONG || surface.lobe == LUX_BLINN_PHONG) {
    // The classic terms have no cosine. They share the diffuse term's 1/pi, so that the two keep their classic ratio.
    float cos_lobe =
        surface.lobe == LUX_PHONG ? dot(lux_mirror_direction(surface), to_light) : dot(surface.normal, halfway);
    specular = surface.f0 * (cos_light > 0.0f ? lux_power(min(cos_lobe, 1.0f), surface.shininess) / LUX_PI : 0.0f);
  } else {
    specular = lux_ggx(lobe, to_light, halfway, cos_light);
  }
  return LuxLighting(vec3(cos_light / LUX_PI), specular);
}

LuxLighting lux_scale(LuxLighting lighting, vec3 factor) {
  return LuxLighting(lighting.diffuse * factor, lighting.specular * factor);
}

// The share of light that gets through `distance` metres of a medium. Other surfaces stand in clear air.
float lux_transmittance(LuxSurface surface, float distance) {
  return surface.lobe == LUX_MEDIUM ? exp(-surface.extinction * distance) : 1.0f;
}

#endif
