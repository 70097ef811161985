#version 450
#extension GL_GOOGLE_include_directive : require

#include "extension.glsl"

#include "luxprobe/material.glsl"
#include "shade_layout.glsl"

layout(constant_id = LUX_MATERIAL_CONSTANT) const int material_kind = 1;
layout(set = 0, binding = LUX_PARAMETERS_BINDING, std430) readonly buffer Parameters { LuxMaterial material; };

LuxMaterial loaded = material;  // Once: a software driver would read the buffer again for each light.

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxMaterial chosen = loaded;
  if (material_kind == 2) chosen = lux_plain(chosen);
  return lux_shade_material(light, surface, chosen);
}

#include "shade_loop.glsl"

#include "shade_fragment.glsl"
