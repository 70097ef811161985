// A material as a weighted sum of plain surfaces. The host library compiles this file as C++, for renderers that shade
// each layer in a pass of its own, so it keeps to the subset that the two languages share.
#ifndef LUXPROBE_LAYERS_GLSL
#define LUXPROBE_LAYERS_GLSL

#include "luxprobe/fresnel.glsl"
#include "luxprobe/types.glsl"

float lux_max_channel(vec3 color) { return max(color.r, max(color.g, color.b)); }

bool lux_is_classic(LuxMaterial material) {
  return material.shading == LUX_SHADING_PHONG || material.shading == LUX_SHADING_BLINN_PHONG;
}

bool lux_is_layered(LuxMaterial material) { return material.shading == LUX_SHADING_METALLIC_ROUGHNESS; }
bool lux_has_coat(LuxMaterial material) { return lux_is_layered(material) && material.clearcoat > 0.0f; }
bool lux_has_sheen(LuxMaterial material) {
  return lux_is_layered(material) && lux_max_channel(material.sheen_color) > 0.0f;
}
bool lux_has_back(LuxMaterial material) { return lux_is_layered(material) && material.diffuse_transmission > 0.0f; }

int lux_layer_count(LuxMaterial material) {
  if (material.shading == LUX_SHADING_UNLIT) return 0;
  return 1 + int(lux_has_coat(material)) + int(lux_has_sheen(material)) + int(lux_has_back(material));
}

// The share of light that white sheen reflects, and so withholds from the layers beneath. A 4 x 2 Gauss rule over the
// half vectors that reflect above the horizon, spaced by the lobe's own distribution, is within 0.003 of the integral
// for views up to 78 degrees and 0.02 beyond; so no table is needed.
float lux_sheen_albedo(float cos_view, float roughness) {
  const vec4 nodes = vec4(0.06943184f, 0.33000948f, 0.66999052f, 0.93056816f);
  const vec4 weights = vec4(0.17392742f, 0.32607258f, 0.32607258f, 0.17392742f);
  roughness = clamp(roughness, LUX_MIN_ROUGHNESS, 1.0f);
  float exponent = 1.0f + 0.5f / (roughness * roughness);
  float sin_view = sqrt(max(1.0f - cos_view * cos_view, 1e-12f));
  float widest = 0.5f + 0.5f * sin_view;  // The greatest sin^2 of a half vector's tilt.

  vec4 sin_squared = widest * pow(1.0f - nodes * nodes, vec4(1.0f / exponent));
  vec4 cos_half = sqrt(max(1.0f - sin_squared, 1e-12f));
  vec4 swing = sin_view * sqrt(sin_squared);  // v.h is cos_view cos_half + swing cos(azimuth).
  vec4 cos_limit = clamp(cos_view * (0.5f / cos_half - cos_half) / swing, -1.0f, 1.0f);
  vec4 limit = atan(sqrt(1.0f - cos_limit * cos_limit), cos_limit);
  vec4 sum = vec4(0.0f);
  for (int i = 0; i < 2; ++i) {
    vec4 view_half = cos_view * cos_half + swing * cos(limit * (i == 0 ? 0.21132487f : 0.78867513f));
    vec4 cos_light = max(2.0f * view_half * cos_half - cos_view, 0.0f);
    sum += cos_light * view_half / (cos_half * (cos_light + cos_view - cos_light * cos_view));
  }
  return min(dot(weights * nodes, limit * sum) / LUX_PI * pow(widest, exponent), 1.0f);
}

float lux_cos_view(vec3 normal, vec3 view) { return clamp(dot(normal, view), LUX_MIN_COS_VIEW, 1.0f); }

// The share of light that the clearcoat turns back.
float lux_coat_reflectance(LuxSurface surface, LuxMaterial material, vec3 coat_normal) {
  if (!lux_has_coat(material)) return 0.0f;
  return material.clearcoat * lux_fresnel(vec3(0.04f), lux_cos_view(coat_normal, surface.view)).r;
}

// The shares of light that get through the upper layers. They are the same for every light and layer.
struct LuxCover {
  float under_coat;
  float under_sheen;  // And under the coat.
  vec3 coat_normal;
};

// The clearcoat has a normal of its own, since the base's normal map does not apply to it. That is a unit vector.
LuxCover lux_cover(LuxSurface surface, LuxMaterial material, vec3 coat_normal) {
  LuxCover cover;
  cover.coat_normal = coat_normal;
  cover.under_coat = 1.0f - lux_coat_reflectance(surface, material, coat_normal);
  cover.under_sheen = cover.under_coat;
  if (lux_has_sheen(material)) {
    float albedo = lux_sheen_albedo(lux_cos_view(surface.normal, surface.view), material.sheen_roughness);
    cover.under_sheen *= 1.0f - lux_max_channel(material.sheen_color) * albedo;
  }
  return cover;
}

// The base, then those of the clearcoat, the sheen and the back that the material has.
LuxLayer lux_layer(int index, LuxSurface surface, LuxMaterial material, LuxCover cover) {
  // The dielectric's Fresnel term is taken at the view, not at each half vector, which keeps its diffuse light exact.
  float reflected =
      material.specular * lux_max_channel(lux_fresnel(material.f0, lux_cos_view(surface.normal, surface.view)));
  float diffused = cover.under_sheen * material.diffuse * (1.0f - material.metallic) * (1.0f - reflected);

  LuxLayer layer;
  layer.surface = surface;
  layer.surface.lobe = LUX_GGX;
  layer.surface.roughness = material.roughness;
  layer.surface.f0 = vec3(1.0f);
  layer.diffuse = vec3(0.0f);
  layer.specular = 0.0f;
  if (lux_is_classic(material)) {
    layer.surface.lobe = material.shading == LUX_SHADING_PHONG ? LUX_PHONG : LUX_BLINN_PHONG;
    layer.surface.shininess = material.shininess;
    layer.diffuse = material.diffuse * material.base_color;
    layer.specular = material.specular;
  } else if (lux_has_coat(material) && index == 1) {
    layer.surface.normal = cover.coat_normal;
    layer.surface.roughness = material.clearcoat_roughness;
    layer.specular = 1.0f - cover.under_coat;
  } else if (lux_has_sheen(material) && index == 1 + int(lux_has_coat(material))) {
    layer.surface.lobe = LUX_SHEEN;
    layer.surface.roughness = material.sheen_roughness;
    layer.surface.f0 = material.sheen_color;
    layer.specular = cover.under_coat;
  } else if (lux_has_back(material) && index == lux_layer_count(material) - 1) {
    layer.surface.normal = -surface.normal;
    layer.diffuse = diffused * material.diffuse_transmission * material.diffuse_transmission_color;
  } else {
    // Schlick's Fresnel is linear in f0, so the metal's lobe and the dielectric's add up to one.
    float dielectric = (1.0f - material.metallic) * material.specular;
    float weight = dielectric + material.metallic;
    layer.surface.lobe = material.anisotropy > 0.0f ? LUX_ANISOTROPIC_GGX : LUX_GGX;
    layer.surface.anisotropy = material.anisotropy;
    layer.surface.f0 = (dielectric * material.f0 + material.metallic * material.base_color) / max(weight, 1e-20f);
    layer.diffuse = diffused * (1.0f - material.diffuse_transmission) * material.base_color;
    layer.specular = cover.under_sheen * weight;
  }
  return layer;
}

// The nits that a material shows with no light at all.
vec3 lux_emitted(LuxSurface surface, LuxMaterial material, vec3 coat_normal) {
  if (material.shading == LUX_SHADING_UNLIT) return material.base_color;
  return material.emissive * (1.0f - lux_coat_reflectance(surface, material, coat_normal));
}

#endif
