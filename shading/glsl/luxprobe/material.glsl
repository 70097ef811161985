// Whole materials: glTF's metallic-roughness with its layers, Phong and Blinn-Phong. Each layer is one surface handed
// to lux_evaluate, so every light and model works with every material.
#ifndef LUXPROBE_MATERIAL_GLSL
#define LUXPROBE_MATERIAL_GLSL

#include "luxprobe/lighting.glsl"

float lux_max_channel(vec3 color) { return max(color.r, max(color.g, color.b)); }

bool lux_is_classic(LuxMaterial material) {
  return material.shading == LUX_SHADING_PHONG || material.shading == LUX_SHADING_BLINN_PHONG;
}

// The same material, known by the compiler to be metallic-roughness with no layers. Shading it costs one plain call of
// lux_evaluate.
LuxMaterial lux_plain(LuxMaterial material) {
  material.shading = LUX_SHADING_METALLIC_ROUGHNESS;
  material.clearcoat = 0.0;
  material.anisotropy = 0.0;
  material.sheen_color = vec3(0.0);
  material.diffuse_transmission = 0.0;
  return material;
}

// The share of light that white sheen reflects, and so withholds from the layers beneath. A 4 x 2 Gauss rule over the
// half vectors that reflect above the horizon, spaced by the lobe's own distribution, is within 0.003 of the integral
// for views up to 78 degrees and 0.02 beyond; so no table is needed.
float lux_sheen_albedo(float cos_view, float roughness) {
  const vec4 nodes = vec4(0.06943184, 0.33000948, 0.66999052, 0.93056816);
  const vec4 weights = vec4(0.17392742, 0.32607258, 0.32607258, 0.17392742);
  roughness = clamp(roughness, LUX_MIN_ROUGHNESS, 1.0);
  float exponent = 1.0 + 0.5 / (roughness * roughness);
  float sin_view = sqrt(max(1.0 - cos_view * cos_view, 1e-12));
  float widest = 0.5 + 0.5 * sin_view;  // The greatest sin^2 of a half vector's tilt.

  vec4 sin_squared = widest * pow(1.0 - nodes * nodes, vec4(1.0 / exponent));
  vec4 cos_half = sqrt(max(1.0 - sin_squared, 1e-12));
  vec4 swing = sin_view * sqrt(sin_squared);  // v.h is cos_view cos_half + swing cos(azimuth).
  vec4 cos_limit = clamp(cos_view * (0.5 / cos_half - cos_half) / swing, -1.0, 1.0);
  vec4 limit = atan(sqrt(1.0 - cos_limit * cos_limit), cos_limit);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 2; ++i) {
    vec4 view_half = cos_view * cos_half + swing * cos(limit * (i == 0 ? 0.21132487 : 0.78867513));
    vec4 cos_light = max(2.0 * view_half * cos_half - cos_view, 0.0);
    sum += cos_light * view_half / (cos_half * (cos_light + cos_view - cos_light * cos_view));
  }
  return min(dot(weights * nodes, limit * sum) / LUX_PI * pow(widest, exponent), 1.0);
}

float lux_cos_view(LuxSurface surface) { return clamp(dot(surface.normal, surface.view), LUX_MIN_COS_VIEW, 1.0); }

// The share of light that the clearcoat turns back.
float lux_coat_reflectance(LuxSurface surface, LuxMaterial material) {
  if (material.shading != LUX_SHADING_METALLIC_ROUGHNESS) return 0.0;
  return material.clearcoat * lux_fresnel(vec3(0.04), lux_cos_view(surface)).r;
}

// One surface for lux_evaluate, and the weights of its two answers.
struct LuxLayer {
  LuxSurface surface;
  vec3 diffuse;
  float specular;
};

// The dielectric's Fresnel term is taken at the view, not at each half vector, which keeps its diffuse light exact.
float lux_diffuse_share(LuxSurface surface, LuxMaterial material) {
  float reflected = material.specular * lux_max_channel(lux_fresnel(material.f0, lux_cos_view(surface)));
  return material.diffuse * (1.0 - material.metallic) * (1.0 - reflected);
}

LuxLayer lux_base_layer(LuxSurface surface, LuxMaterial material) {
  if (lux_is_classic(material)) {
    surface.lobe = material.shading == LUX_SHADING_PHONG ? LUX_PHONG : LUX_BLINN_PHONG;
    surface.f0 = vec3(1.0);
    surface.shininess = material.shininess;
    return LuxLayer(surface, material.diffuse * material.base_color, material.specular);
  }
  // Schlick's Fresnel is linear in f0, so the metal's lobe and the dielectric's add up to one.
  float dielectric = (1.0 - material.metallic) * material.specular;
  float weight = dielectric + material.metallic;
  surface.lobe = material.anisotropy > 0.0 ? LUX_ANISOTROPIC_GGX : LUX_GGX;
  surface.f0 = (dielectric * material.f0 + material.metallic * material.base_color) / max(weight, LUX_TINY);
  surface.roughness = material.roughness;
  surface.anisotropy = material.anisotropy;
  float reflected = lux_diffuse_share(surface, material) * (1.0 - material.diffuse_transmission);
  return LuxLayer(surface, reflected * material.base_color, weight);
}

// The classic ambient term: a share of each light that arrives from all sides. A point's fades with distance; a sun's
// and a spot's are the same everywhere, outside the cone too.
vec3 lux_classic_ambient(LuxLight light, LuxSurface surface, LuxMaterial material) {
  if (lux_is_emitter(light) || light.type == LUX_AMBIENT) return vec3(0.0);
  float falloff = light.type == LUX_POINT ? lux_punctual_falloff(light, distance(light.position, surface.position)) : 1.0;
  return material.ambient * material.base_color * light.intensity * falloff / (light.model == LUX_WRAP ? 1.0 : LUX_PI);
}

// The nits that one light sends to the eye, with the material's colours applied: add both parts, over all lights, to
// lux_emitted. Of `surface`, only the position, normal, view and tangent are read.
LuxLighting lux_shade_material(LuxLight light, LuxSurface surface, LuxMaterial material) {
  LuxLighting sum = LuxLighting(vec3(0.0), vec3(0.0));
  if (material.shading == LUX_SHADING_UNLIT) return sum;
  if (lux_is_classic(material)) sum.diffuse = lux_classic_ambient(light, surface, material);

  bool has_coat = !lux_is_classic(material) && material.clearcoat > 0.0;
  bool has_sheen = !lux_is_classic(material) && lux_max_channel(material.sheen_color) > 0.0;
  bool has_back = !lux_is_classic(material) && material.diffuse_transmission > 0.0;
  float under_coat = 1.0 - lux_coat_reflectance(surface, material);
  float under_sheen = under_coat;
  if (has_sheen) {
    under_sheen *= 1.0 - lux_max_channel(material.sheen_color) *
                             lux_sheen_albedo(lux_cos_view(surface), material.sheen_roughness);
  }

  // A loop, so that lux_evaluate is inlined once however many layers there are.
  int count = 1 + int(has_coat) + int(has_sheen) + int(has_back);
  for (int i = 0; i < count; ++i) {
    LuxLayer layer = lux_base_layer(surface, material);
    layer.diffuse *= under_sheen;
    layer.specular *= under_sheen;
    if (has_coat && i == 1) {
      layer = LuxLayer(layer.surface, vec3(0.0), 1.0 - under_coat);
      layer.surface.lobe = LUX_GGX;
      layer.surface.f0 = vec3(1.0);
      layer.surface.roughness = material.clearcoat_roughness;
    } else if (has_sheen && i == 1 + int(has_coat)) {
      layer = LuxLayer(layer.surface, vec3(0.0), under_coat);
      layer.surface.lobe = LUX_SHEEN;
      layer.surface.f0 = material.sheen_color;
      layer.surface.roughness = material.sheen_roughness;
    } else if (has_back && i == count - 1) {
      float transmitted = under_sheen * lux_diffuse_share(surface, material) * material.diffuse_transmission;
      layer = LuxLayer(layer.surface, transmitted * material.diffuse_transmission_color, 0.0);
      layer.surface.lobe = LUX_GGX;
      layer.surface.normal = -surface.normal;
    }
    LuxLighting lighting = lux_evaluate(light, layer.surface);
    sum.diffuse += layer.diffuse * lighting.diffuse;
    sum.specular += layer.specular * lighting.specular;
  }
  return sum;
}

// The nits that a material shows with no light at all.
vec3 lux_emitted(LuxSurface surface, LuxMaterial material) {
  if (material.shading == LUX_SHADING_UNLIT) return material.base_color;
  return material.emissive * (1.0 - lux_coat_reflectance(surface, material));
}

#endif
