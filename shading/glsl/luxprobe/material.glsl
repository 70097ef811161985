// Whole materials: glTF's metallic-roughness with its layers, Phong and Blinn-Phong. Each layer is one surface handed
// to lux_evaluate, so every light and model works with every material.
#ifndef LUXPROBE_MATERIAL_GLSL
#define LUXPROBE_MATERIAL_GLSL

#include "luxprobe/layers.glsl"
#include "luxprobe/lighting.glsl"

// Define this first as an extension's entry point, to have its lights here too.
#ifdef LUX_EVALUATE
#define LUX_EVALUATE_FRESNEL_DIFFUSE LUX_EVALUATE
#else
#define LUX_EVALUATE lux_evaluate
#define LUX_EVALUATE_FRESNEL_DIFFUSE lux_evaluate_fresnel_diffuse
#endif

// The same material, known by the compiler to be metallic-roughness with no layers and single scattering. Shading it
// costs one call of lux_evaluate for its highlight and, unless it is a metal, one for its diffuse light.
LuxMaterial lux_plain(LuxMaterial material) {
  material.shading = LUX_SHADING_METALLIC_ROUGHNESS;
  material.clearcoat = 0.0;
  material.anisotropy = 0.0;
  material.sheen_color = vec3(0.0);
  material.diffuse_transmission = 0.0;
  material.multiple_scattering = false;
  return material;
}

// The classic ambient term: a share of each light that arrives from all sides. A point's fades with distance; a sun's
// and a spot's are the same everywhere, outside the cone too.
vec3 lux_classic_ambient(LuxLight light, LuxSurface surface, LuxMaterial material) {
  if (lux_is_emitter(light) || lux_is_all_around(light)) return vec3(0.0);
  float falloff =
      light.type == LUX_POINT ? lux_punctual_falloff(light, distance(light.position, surface.position)) : 1.0;
  return material.ambient * material.base_color * light.intensity * falloff / (light.model == LUX_WRAP ? 1.0 : LUX_PI);
}

// The nits that one light sends to the eye, with the material's colours applied: add both parts, over all lights, to
// lux_emitted. Of `surface`, only the position, normal, view and tangent are read.
LuxLighting lux_shade_material(LuxLight light, LuxSurface surface, LuxMaterial material, vec3 coat_normal) {
  LuxLighting sum = LuxLighting(vec3(0.0), vec3(0.0));
  if (lux_is_classic(material)) sum.diffuse = lux_classic_ambient(light, surface, material);
  LuxCover cover = lux_cover(surface, material, coat_normal);
  // Loops, so that each light function is inlined once however many layers there are.
  for (int i = 0; i < lux_main_layer_count(material); ++i) {
    LuxLayer layer = lux_main_layer(i, surface, material, cover);
    LuxLighting lighting = LUX_EVALUATE(light, layer.surface);
    sum.diffuse += layer.diffuse * lighting.diffuse;
    sum.specular += layer.specular * lighting.specular;
  }
  if (lux_has_fresnel_diffuse(material)) {
    int i = 0;
    do {
      LuxLayer layer = lux_fresnel_layer(i, surface, material, cover);
      sum.diffuse += layer.diffuse * LUX_EVALUATE_FRESNEL_DIFFUSE(light, layer.surface).diffuse;
    } while (++i <= int(lux_transmits(material)));
  }
  return sum;
}

// These two are for a clearcoat that shares the surface's normal.
LuxLighting lux_shade_material(LuxLight light, LuxSurface surface, LuxMaterial material) {
  return lux_shade_material(light, surface, material, surface.normal);
}

vec3 lux_emitted(LuxSurface surface, LuxMaterial material) { return lux_emitted(surface, material, surface.normal); }

#endif
