// The physical model for the lobes that have no fit: anisotropic GGX, sheen and the Fresnel-weighted diffuse.
#ifndef LUXPROBE_UNFITTED_GLSL
#define LUXPROBE_UNFITTED_GLSL

#include "luxprobe/physical.glsl"
#include "luxprobe/physical/broad.glsl"
#include "luxprobe/physical/streak.glsl"

// Of the area that a tube shows from the side, the share that it shows at this offset. A thicker one shows more.
float lux_foreshortening(LuxLight light, vec3 offset) {
  if (light.type != LUX_TUBE) return 1.0;
  float ends = LUX_PI * light.radius + 1e-18;
  float sine = length(cross(light.right, offset)) * lux_nearness(offset);
  return (ends + 2.0 * light.tube_length * sine) / (ends + 2.0 * light.tube_length);
}

// A rim needs some width, or floats cannot tell one side of it from the other. This gives an emitter as much, in
// radians, and keeps its candela. The sharpest lobe is ten times as wide.
LuxLight lux_thickened(LuxLight light, vec3 position) {
  vec3 offset = position - light.position;
  float least = 4e-4 * sqrt(lux_nearest_distance_squared(light, offset));
  vec3 candela = lux_peak_candela(light) * lux_foreshortening(light, offset);
  light.width = max(light.width, least);
  light.height = max(light.height, least);
  light.radius = max(light.radius, 0.5 * least);
  float area = lux_shown_area(light) * lux_foreshortening(light, offset);
  light.intensity = area < LUX_MIN_AREA ? vec3(0.0) : candela / max(area, LUX_MIN_AREA);
  return light;
}

// `frame` has the normal as its z and, if the lobe is anisotropic, the tangent as its x.
LuxLobe lux_lobe_in(mat3 frame, LuxSurface surface) {
  surface.view = frame * surface.view;
  surface.view.z = max(surface.view.z, LUX_MIN_COS_VIEW);
  surface.normal = vec3(0.0, 0.0, 1.0);
  surface.tangent = vec3(1.0, 0.0, 0.0);
  return lux_lobe(surface);
}

// As lux_physical_emitter. Of any other lobe, it gives the diffuse light alone.
LuxLighting lux_unfitted_emitter(LuxLight light, LuxSurface surface, LuxGloss gloss) {
  bool is_streak = surface.lobe == LUX_ANISOTROPIC_GGX;
  mat3 frame = gloss.frame;
  if (is_streak) frame = transpose(mat3(surface.tangent, cross(surface.normal, surface.tangent), surface.normal));
  LuxSight sight = lux_see(light, surface.position, frame, gloss.view, gloss.warps);
  LuxLighting lighting = lux_shine(sight, vec2(0.0), vec3(0.0));

  LuxLobe lobe = lux_lobe_in(frame, surface);
  LuxLight thick = lux_thickened(light, surface.position);
  LuxRim rim = lux_rim(thick, surface.position, frame);
  vec3 hub = lux_normalize_or(sight.plain, vec3(0.0, 0.0, 1.0));
  if (is_streak) {
    LuxFacets facets = lux_facets(lobe.surface.view, vec2(lobe.alpha_tangent, lobe.alpha));
    vec2 highlight = sight.encloses ? lux_anisotropic_albedo(facets) : lux_streak_highlight(facets, rim, hub);
    bool is_lit = lighting.diffuse != vec3(0.0);
    if (is_lit) lighting.specular = thick.intensity * (highlight.y + surface.f0 * (highlight.x - highlight.y));
  } else if (surface.lobe == LUX_SHEEN || surface.lobe == LUX_FRESNEL_DIFFUSE) {
    vec3 reflected = lighting.diffuse * lux_broad_share(lobe, rim, hub);
    lighting = surface.lobe == LUX_SHEEN ? LuxLighting(lighting.diffuse, surface.f0 * reflected)
                                         : LuxLighting(reflected, vec3(0.0));
  }
  return lighting;
}

#endif
