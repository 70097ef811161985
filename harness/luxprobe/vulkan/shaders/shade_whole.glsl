// For a user's shader that has lux_material_color: a pass with a material calls that in place of lux_shade.

layout(constant_id = LUX_MATERIAL_CONSTANT) const int lux_pass_material = 0;
layout(set = 0, binding = LUX_PARAMETERS_BINDING, std430) readonly buffer LuxParameters { LuxMaterial lux_material; };

LuxLighting lux_shade_either(LuxLight lux_source, LuxSurface lux_receiver) {
  if (lux_pass_material == 0) return lux_shade(lux_source, lux_receiver);
  vec3 lux_color = lux_material_color(lux_source, lux_receiver, lux_material);
  return LuxLighting(lux_color, vec3(0.0));
}

#undef lux_shade
#define lux_shade lux_shade_either
