// The physical model of emitters: exact diffuse light, and GGX from fitted lobes.
//
// This file and those in physical/ are also C++, given GLM, so that the fitter and the tests run the shader itself.
#ifndef LUXPROBE_PHYSICAL_GLSL
#define LUXPROBE_PHYSICAL_GLSL

#include "luxprobe/physical/rect.glsl"
#include "luxprobe/physical/tube.glsl"
#ifndef __cplusplus
#include "luxprobe/sampled.glsl"
#endif

// From the world to the surface's frame: z along the normal, and x toward the eye.
mat3 lux_surface_frame(LuxSurface surface) {
  vec3 toward_eye = lux_unit_square_to(surface.normal, surface.view);
  return transpose(mat3(toward_eye, cross(surface.normal, toward_eye), surface.normal));
}

LuxSight lux_see(LuxLight light, vec3 position, mat3 frame, LuxWarps warps) {
  if (light.type == LUX_RECT) return lux_see_rect(light, position, frame, warps);
  if (light.type == LUX_DISK) return lux_see_disk(light, position, frame, warps);
  if (light.type == LUX_SPHERE) return lux_see_sphere(light, position, frame, warps);
  return lux_see_tube(light, position, frame, warps);
}

// Colour and facing included; the range window is the caller's.
LuxLighting lux_physical_emitter(LuxLight light, LuxSurface surface) {
  LuxSight sight = lux_see(light, surface.position, lux_surface_frame(surface), LuxWarps(mat3(1.0f), mat3(1.0f)));
  LuxLighting lighting = LuxLighting(sight.luminance * (max(sight.plain.z, 0.0f) / LUX_PI), vec3(0.0f));
#ifndef __cplusplus
  lighting.specular = lux_sampled_emitter(light, surface).specular;
#endif
  return lighting;
}

#endif
