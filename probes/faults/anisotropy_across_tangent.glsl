// The highlight is stretched along the bitangent.
// Caught by: material_layers
// Under: directional
#include <luxprobe/material.glsl>

#define lux_shade lux_evaluate

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  surface.tangent = cross(surface.normal, surface.tangent);
  LuxLighting lighting = lux_shade_material(light, surface, material);
  return lighting.diffuse + lighting.specular;
}
