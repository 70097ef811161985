// The clearcoat adds its highlight, and takes nothing from the layers beneath.
// Caught by: material_layers
// Under: directional
#include <luxprobe/material.glsl>

#define lux_shade lux_evaluate

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  LuxMaterial layer_alone = material;
  layer_alone.diffuse = layer_alone.specular = layer_alone.metallic = 0.0;
  material.clearcoat = 0.0;
  vec3 nits = vec3(0.0);
  for (int i = 0; i < 2; ++i) {
    LuxLighting lighting = lux_shade_material(light, surface, i == 0 ? material : layer_alone);
    nits += lighting.diffuse + lighting.specular;
  }
  return nits;
}
