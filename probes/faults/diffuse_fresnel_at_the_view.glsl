// The dielectric's diffuse light is weighted by Fresnel at n.v, where glTF has v.h.
// Caught by: material_layers
// Under: directional
#include <luxprobe/material.glsl>

#define lux_shade lux_evaluate

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  LuxCover cover = lux_cover(surface, material, surface.normal);
  vec3 nits = vec3(0.0);
  for (int i = 0; i < lux_layer_count(material); ++i) {
    LuxLayer layer = lux_layer(i, surface, material, cover);
    if (layer.surface.lobe == LUX_FRESNEL_DIFFUSE) {
      layer.surface.lobe = LUX_GGX;
      layer.diffuse *= 1.0 - lux_fresnel(vec3(0.0), dot(surface.normal, surface.view));
    }
    LuxLighting lighting = lux_punctual(light, lux_condition(layer.surface));
    nits += layer.diffuse * lighting.diffuse + layer.specular * lighting.specular;
  }
  return nits;
}
