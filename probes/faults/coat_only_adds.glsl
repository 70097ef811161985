// The clearcoat adds its highlight, and takes nothing from the layers beneath.
// Caught by: material_layers
// Under: directional
#include <luxprobe/material.glsl>

#define lux_shade lux_evaluate

vec3 color_of(LuxLight light, LuxSurface surface, LuxMaterial material) {
  LuxLighting lighting = lux_shade_material(light, surface, material);
  return lighting.diffuse + lighting.specular;
}

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  LuxMaterial layer_alone = material;
  layer_alone.diffuse = layer_alone.specular = layer_alone.metallic = 0.0;
  material.clearcoat = 0.0;
  return color_of(light, surface, material) + color_of(light, surface, layer_alone);
}
