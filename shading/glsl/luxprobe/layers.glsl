// A material as a weighted sum of plain surfaces. The host library compiles this file as C++, for renderers that shade
// each layer in a pass of its own, so it keeps to the subset that the two languages share.
#ifndef LUXPROBE_LAYERS_GLSL
#define LUXPROBE_LAYERS_GLSL

#include "luxprobe/albedo.glsl"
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
bool lux_scatters_again(LuxMaterial material) { return lux_is_layered(material) && bool(material.multiple_scattering); }

// glTF weighs the dielectric's diffuse light by 1 - specular x F(v.h), which is the sum of Lambert's lobe, times
// 1 - specular, and the Fresnel-weighted one. With multiple scattering it gets all that the highlight leaves instead.
bool lux_has_fresnel_diffuse(LuxMaterial material) {
  return lux_is_layered(material) && !lux_scatters_again(material) &&
         material.specular * material.diffuse * (1.0f - material.metallic) > 0.0f;
}
bool lux_transmits(LuxMaterial material) { return lux_is_layered(material) && material.diffuse_transmission > 0.0f; }
bool lux_has_back(LuxMaterial material) {
  return lux_transmits(material) && (material.specular < 1.0f || lux_scatters_again(material));
}

// The base, then those of the clearcoat, the sheen and Lambert's back that the material has.
int lux_main_layer_count(LuxMaterial material) {
  if (material.shading == LUX_SHADING_UNLIT) return 0;
  return 1 + int(lux_has_coat(material)) + int(lux_has_sheen(material)) + int(lux_has_back(material));
}

// The front, and then the back.
int lux_fresnel_layer_count(LuxMaterial material) {
  return lux_has_fresnel_diffuse(material) ? 1 + int(lux_transmits(material)) : 0;
}

int lux_layer_count(LuxMaterial material) { return lux_main_layer_count(material) + lux_fresnel_layer_count(material); }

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

// The surface of the base's highlight. Schlick's Fresnel is linear in f0, so the metal's lobe and the dielectric's add
// up to one, of this weight.
float lux_base_weight(LuxMaterial material) { return mix(material.specular, 1.0f, material.metallic); }

LuxSurface lux_base_surface(LuxSurface surface, LuxMaterial material) {
  surface.lobe = material.anisotropy > 0.0f ? LUX_ANISOTROPIC_GGX : LUX_GGX;
  surface.roughness = material.roughness;
  surface.anisotropy = material.anisotropy;
  surface.f0 = mix(material.specular * material.f0, material.base_color, material.metallic) /
               max(lux_base_weight(material), 1e-20f);
  return surface;
}

// What leaves rough microfacets after more than one bounce, as a share of the light (Fdez-Aguera 2019). Of what they
// hide from the first, the mean Fresnel term survives each further bounce.
vec3 lux_scattered_again(vec3 f0, vec2 albedo) {
  vec3 mean_fresnel = f0 + (1.0f - f0) * (1.0f / 21.0f);
  vec3 kept = (1.0f - albedo.x) * mean_fresnel;
  return mix(vec3(albedo.y), vec3(albedo.x), f0) * kept / (1.0f - kept);
}

// How a material shares out the light. It is the same for every light and layer.
struct LuxCover {
  float under_coat;   // What gets through the clearcoat,
  float under_sheen;  // and through the sheen as well.
  vec3 coat_normal;
  float lambert;    // Of what reaches the dielectric, the share that Lambert's lobe gets.
  vec3 base_again;  // What multiple scattering adds, as a share of what each highlight is given.
  float coat_again;
};

// The clearcoat has a normal of its own, since the base's normal map does not apply to it. That is a unit vector.
LuxCover lux_cover(LuxSurface surface, LuxMaterial material, vec3 coat_normal) {
  float under_coat = 1.0f - lux_coat_reflectance(surface, material, coat_normal);
  LuxCover cover = LuxCover(under_coat, under_coat, coat_normal, 1.0f - material.specular, vec3(0.0f), 0.0f);
  if (lux_has_sheen(material)) {
    float albedo = lux_sheen_albedo(lux_cos_view(surface.normal, surface.view), material.sheen_roughness);
    cover.under_sheen *= 1.0f - lux_max_channel(material.sheen_color) * albedo;
  }
  if (lux_scatters_again(material)) {
    vec2 albedo = lux_albedo(lux_base_surface(surface, material));
    vec3 dielectric = lux_scattered_again(material.f0, albedo);
    float reflected = lux_max_channel(mix(vec3(albedo.y), vec3(albedo.x), material.f0) + dielectric);
    cover.lambert = max(1.0f - material.specular * reflected, 0.0f);
    cover.base_again =
        mix(material.specular * dielectric, lux_scattered_again(material.base_color, albedo), material.metallic);
    cover.coat_again = 1.0f - lux_albedo(material.clearcoat_roughness, lux_cos_view(coat_normal, surface.view)).x;
  }
  return cover;
}

// The colour of the diffuse light on the front or the back, with what the layers above and the metal take from it.
vec3 lux_diffuse_color(LuxMaterial material, LuxCover cover, bool back) {
  vec3 color = back ? material.diffuse_transmission * material.diffuse_transmission_color
                    : (1.0f - material.diffuse_transmission) * material.base_color;
  return cover.under_sheen * material.diffuse * (1.0f - material.metallic) * color;
}

LuxLayer lux_main_layer(int index, LuxSurface surface, LuxMaterial material, LuxCover cover) {
  LuxLayer layer = LuxLayer(surface, vec3(0.0f), 0.0f);
  layer.surface.lobe = LUX_GGX;
  layer.surface.roughness = material.roughness;
  layer.surface.f0 = vec3(1.0f);
  if (lux_is_classic(material)) {
    layer.surface.lobe = material.shading == LUX_SHADING_PHONG ? LUX_PHONG : LUX_BLINN_PHONG;
    layer.surface.shininess = material.shininess;
    layer.diffuse = material.diffuse * material.base_color;
    layer.specular = material.specular;
  } else if (index == 0) {
    layer.surface = lux_base_surface(surface, material);
    layer.diffuse = cover.lambert * lux_diffuse_color(material, cover, false) + cover.under_sheen * cover.base_again;
    layer.specular = cover.under_sheen * lux_base_weight(material);
  } else if (lux_has_coat(material) && index == 1) {
    layer.surface.normal = cover.coat_normal;
    layer.surface.roughness = material.clearcoat_roughness;
    layer.specular = 1.0f - cover.under_coat;
    layer.diffuse = vec3(layer.specular * cover.coat_again);
  } else if (lux_has_sheen(material) && index == 1 + int(lux_has_coat(material))) {
    layer.surface.lobe = LUX_SHEEN;
    layer.surface.roughness = material.sheen_roughness;
    layer.surface.f0 = material.sheen_color;
    layer.specular = cover.under_coat;
  } else {
    layer.surface.normal = -surface.normal;
    layer.diffuse = cover.lambert * lux_diffuse_color(material, cover, true);
  }
  return layer;
}

// Light from behind meets the Fresnel term of its mirror image, which is to mirror the view instead.
LuxLayer lux_fresnel_layer(int index, LuxSurface surface, LuxMaterial material, LuxCover cover) {
  bool back = index == 1;
  surface.lobe = LUX_FRESNEL_DIFFUSE;
  surface.roughness = 1.0f;  // This lobe reads neither; they only must not be undefined.
  surface.f0 = vec3(0.0f);
  if (back) {
    surface.view = reflect(surface.view, surface.normal);
    surface.normal = -surface.normal;
  }
  float weight = material.specular * (1.0f - lux_max_channel(material.f0));
  return LuxLayer(surface, weight * lux_diffuse_color(material, cover, back), 0.0f);
}

LuxLayer lux_layer(int index, LuxSurface surface, LuxMaterial material, LuxCover cover) {
  int first = lux_main_layer_count(material);
  return index < first ? lux_main_layer(index, surface, material, cover)
                       : lux_fresnel_layer(index - first, surface, material, cover);
}

// The nits that a material shows with no light at all.
vec3 lux_emitted(LuxSurface surface, LuxMaterial material, vec3 coat_normal) {
  if (material.shading == LUX_SHADING_UNLIT) return material.base_color;
  return material.emissive * (1.0f - lux_coat_reflectance(surface, material, coat_normal));
}

#endif
