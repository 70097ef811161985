#version 450
#extension GL_GOOGLE_include_directive : require

#include "extension.glsl"

#ifdef LUX_WITH_SHADOWS
#include "luxprobe/shadowed_fog.glsl"
#define lux_fog_glow lux_shadowed_fog_glow
#else
#include "luxprobe/fog.glsl"
#endif
#include "rays_layout.glsl"
#include "shade_layout.glsl"

layout(set = 0, binding = LUX_PARAMETERS_BINDING, std430) readonly buffer Parameters { LuxRays rays; };

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 ray = surface.position - rays.eye;
  return LuxLighting(vec3(0.0), lux_fog_glow(light, rays.fog, rays.eye, normalize(ray), length(ray)));
}

#include "shade_loop.glsl"

#include "shade_fragment.glsl"
