// The wrap model: an emitter as one point light whose terminator and highlight soften with its apparent size. It is a
// look, with no units, no inverse square and no tables.
#ifndef LUXPROBE_WRAP_GLSL
#define LUXPROBE_WRAP_GLSL

#include "luxprobe/falloff.glsl"
#include "luxprobe/lobes.glsl"
#include "luxprobe/shapes.glsl"

// Every ray that hits the emitter sees the lobe's peak, which adds light. Steiner's formula says how much: the peak
// swept over the outline's area, and the lobe's flank along its perimeter. This factor takes that away again.
float lux_wrap_normalisation(LuxLight light, vec3 to_centre, vec3 normal, float alpha) {
  vec3 angle = min(lux_half_sizes(light) / max(length(to_centre), 1e-18), 0.5 * LUX_PI);
  float perimeter = 4.0 * (angle.x + angle.y) + 2.0 * LUX_PI * angle.z;
  float area = 4.0 * angle.x * angle.y + 4.0 * (angle.x + angle.y) * angle.z + LUX_PI * angle.z * angle.z;
  // An oblique lobe covers less of the sky, so the same outline adds more to it.
  float cos_centre = lux_saturate(dot(normal, lux_normalize_or(to_centre, normal)));
  return cos_centre / max(cos_centre + perimeter / (8.0 * alpha) + area / (4.0 * LUX_PI * alpha * alpha), LUX_TINY);
}

LuxLighting lux_wrap_emitter(LuxLight light, LuxSurface surface) {
  vec3 to_centre = light.position - surface.position;
  LuxGlow glow = lux_glow(light, to_centre);
  bool lit = lux_faces(light, -to_centre) && glow.shines;
  float falloff = lux_wrap_falloff(sqrt(lux_nearest_distance_squared(light, -to_centre)), light.range);
  vec3 strength = lit ? light.intensity * falloff : vec3(0.0);
  if (surface.lobe == LUX_MEDIUM) {
    float phase = lux_phase(surface.anisotropy, lux_normalize_or(glow.to_light, -surface.view), surface.view);
    return LuxLighting(vec3(0.0), strength * phase);
  }

  vec3 to_light = lux_normalize_or(glow.to_light, surface.normal);
  float diffuse = lux_saturate((dot(surface.normal, to_light) + glow.apparent_size) / (1.0 + glow.apparent_size));
  if (surface.lobe == LUX_FRESNEL_DIFFUSE) diffuse *= lux_unreflected(surface.view, to_light);

  surface.roughness = min(surface.roughness + 0.5 * glow.apparent_size, 1.0);
  LuxLobe lobe = lux_lobe(surface);
  vec3 mirror = lux_mirror_direction(surface);
  vec3 to_highlight = lux_normalize_or(lux_to_representative(light, to_centre, mirror), mirror);
  vec3 specular =
      lux_response(lobe, to_highlight).specular * lux_wrap_normalisation(light, to_centre, surface.normal, lobe.alpha);
  return LuxLighting(strength * diffuse, strength * specular);
}

#endif
