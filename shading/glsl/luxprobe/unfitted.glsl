// The physical model for the lobes that have no fit: anisotropic GGX, sheen and the Fresnel-weighted diffuse.
#ifndef LUXPROBE_UNFITTED_GLSL
#define LUXPROBE_UNFITTED_GLSL

#include "luxprobe/physical.glsl"
#include "luxprobe/physical/broad.glsl"
#include "luxprobe/physical/streak.glsl"

// Of the area that a tube shows from the side, the share that it shows at this offset. A thicker one shows more.
float lux_foreshortening(LuxLight light, vec3 offset) {
  if (light.type != LUX_TUBE) return 1.0f;
  float ends = LUX_PI * light.radius + 1e-18f;
  float sine = length(cross(light.right, offset)) * lux_nearness(offset);
  return (ends + 2.0f * light.tube_length * sine) / (ends + 2.0f * light.tube_length);
}

// A rim needs some width, or floats cannot tell one side of it from the other. This gives an emitter as much, in
// radians, and keeps its candela. The sharpest lobe is ten times as wide.
LuxLight lux_thickened(LuxLight light, vec3 position) {
  vec3 offset = position - light.position;
  float least = 4e-4f * sqrt(lux_nearest_distance_squared(light, offset));
  vec3 candela = lux_peak_candela(light) * lux_foreshortening(light, offset);
  light.width = max(light.width, least);
  light.height = max(light.height, least);
  light.radius = max(light.radius, 0.5f * least);
  float area = lux_shown_area(light) * lux_foreshortening(light, offset);
  light.intensity = area < LUX_MIN_AREA ? vec3(0.0f) : candela / max(area, LUX_MIN_AREA);
  return light;
}

// `frame` has the normal as its z and, if the lobe is anisotropic, the tangent as its x.
LuxLobe lux_lobe_in(mat3 frame, LuxSurface surface) {
  surface.view = frame * surface.view;
  surface.view.z = max(surface.view.z, LUX_MIN_COS_VIEW);
  surface.normal = vec3(0.0f, 0.0f, 1.0f);
  surface.tangent = vec3(1.0f, 0.0f, 0.0f);
  return lux_lobe(surface);
}

// An emitter as one surface sees it.
struct LuxFan {
  LuxLobe lobe;  // In the frame of the rim.
  LuxRim rim;
  vec3 hub;        // The unit direction of the vector irradiance.
  vec3 luminance;  // Of what the rim holds.
  vec3 diffuse;    // Lambert's, exact.
  bool encloses;
};

LuxFan lux_fan(LuxLight light, LuxSurface surface) {
  mat3 frame = lux_surface_frame(surface);
  if (surface.lobe == LUX_ANISOTROPIC_GGX)
    frame = transpose(mat3(surface.tangent, cross(surface.normal, surface.tangent), surface.normal));
  LuxGlimpse glimpse = lux_glimpse(light, surface.position, frame);
  LuxLight thick = lux_thickened(light, surface.position);
  return LuxFan(lux_lobe_in(frame, surface), lux_rim(thick, surface.position, frame),
                lux_normalize_or(glimpse.plain, vec3(0.0f, 0.0f, 1.0f)), thick.intensity,
                glimpse.luminance * (max(glimpse.plain.z, 0.0f) / LUX_PI), glimpse.encloses);
}

// The light of sheen, if it is white, or of the Fresnel-weighted diffuse.
vec3 lux_broad_light(LuxFan fan) { return fan.diffuse * lux_broad_share(fan.lobe, fan.rim, fan.hub); }

// As lux_physical_emitter. Of any other lobe, it gives the diffuse light alone.
LuxLighting lux_unfitted_emitter(LuxLight light, LuxSurface surface) {
  LuxFan fan = lux_fan(light, surface);
  LuxLighting lighting = LuxLighting(fan.diffuse, vec3(0.0f));
  if (surface.lobe == LUX_ANISOTROPIC_GGX) {
    LuxFacets facets = lux_facets(fan.lobe.surface.view, vec2(fan.lobe.alpha_tangent, fan.lobe.alpha));
    vec2 highlight = fan.encloses ? lux_anisotropic_albedo(facets) : lux_streak_highlight(facets, fan.rim, fan.hub);
    if (fan.diffuse != vec3(0.0f))
      lighting.specular = fan.luminance * (highlight.y + surface.f0 * (highlight.x - highlight.y));
  } else if (surface.lobe == LUX_SHEEN || surface.lobe == LUX_FRESNEL_DIFFUSE) {
    vec3 broad = lux_broad_light(fan);
    lighting =
        surface.lobe == LUX_SHEEN ? LuxLighting(fan.diffuse, surface.f0 * broad) : LuxLighting(broad, vec3(0.0f));
  }
  return lighting;
}

#endif
