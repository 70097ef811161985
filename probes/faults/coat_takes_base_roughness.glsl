// The clearcoat is as rough as the layer beneath it.
// Caught by: material_layers
// Under: directional
#include <luxprobe/material.glsl>

#define lux_shade lux_evaluate

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  material.clearcoat_roughness = material.roughness;
  LuxLighting lighting = lux_shade_material(light, surface, material);
  return lighting.diffuse + lighting.specular;
}
