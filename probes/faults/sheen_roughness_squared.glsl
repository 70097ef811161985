// The sheen's roughness is squared twice.
// Caught by: material_layers
// Under: directional
#include <luxprobe/material.glsl>

#define lux_shade lux_evaluate

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  material.sheen_roughness *= material.sheen_roughness;
  LuxLighting lighting = lux_shade_material(light, surface, material);
  return lighting.diffuse + lighting.specular;
}
