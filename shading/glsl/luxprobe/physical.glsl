// The physical model of emitters: exact diffuse light, and GGX from fitted lobes.
//
// This file and all that it includes are also C++, given GLM, so that the fitter and the tests run the shader itself.
#ifndef LUXPROBE_PHYSICAL_GLSL
#define LUXPROBE_PHYSICAL_GLSL

#include "luxprobe/albedo.glsl"
#include "luxprobe/physical/highlight.glsl"
#include "luxprobe/physical/table.glsl"
#include "luxprobe/shapes.glsl"

// From the world to the surface's frame: z along the normal, and x toward the eye.
mat3 lux_surface_frame(LuxSurface surface) {
  vec3 toward_eye = lux_unit_square_to(surface.normal, surface.view);
  return transpose(mat3(toward_eye, cross(surface.normal, toward_eye), surface.normal));
}

// Schlick's Fresnel is linear in f0, so the highlights for 1 and 0 give that for any colour.
LuxLighting lux_shine(LuxSight sight, vec2 highlight, vec3 f0) {
  vec3 scale = sight.luminance * (sight.plain.z > 0.0f ? 1.0f / LUX_PI : 0.0f);
  return LuxLighting(scale * abs(sight.plain.z), scale * (highlight.y + f0 * (highlight.x - highlight.y)));
}

// What every emitter's highlight on one surface has in common. It is about a third of the work.
struct LuxGloss {
  mat3 frame;
  LuxView view;
  LuxFit fit;
  LuxWarps warps;
  vec2 albedo;
};

// The surface has been through lux_condition, here and below.
LuxGloss lux_gloss(LuxSurface surface) {
  mat3 frame = lux_surface_frame(surface);
  LuxView view = lux_view(surface.roughness, frame * surface.view);
  LuxFit fit = lux_table(lux_table_position(view));
  return LuxGloss(frame, view, fit, lux_warps(view, fit), lux_albedo(surface.roughness, view.direction.z));
}

// Colour and facing included; the range window is the caller's.
LuxLighting lux_physical_emitter(LuxLight light, LuxSurface surface, LuxGloss gloss) {
  LuxSight sight = lux_see(light, surface.position, gloss.frame, gloss.view, gloss.warps);
  vec2 highlight = sight.encloses ? gloss.albedo * abs(sight.plain.z) : lux_highlight(gloss.view, gloss.fit, sight);
  return lux_shine(sight, highlight, surface.f0);
}

#endif
