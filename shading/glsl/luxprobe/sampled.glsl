// The sampled model: an emitter as a fixed set of point lights. It serves any lobe.
//
// Samples go only where the surface can see them, and their weights are shares of the peak candela, not areas, so an
// emitter of zero size needs no path of its own.
#ifndef LUXPROBE_SAMPLED_GLSL
#define LUXPROBE_SAMPLED_GLSL

#include "luxprobe/lobes.glsl"
#include "luxprobe/shapes.glsl"

LuxPattern lux_pattern(LuxLight light, LuxSurface surface) {
  vec3 offset = surface.position - light.position;
  LuxPattern pattern = LuxPattern(-offset, lux_peak_candela(light), false, surface.lobe == LUX_MEDIUM,
                                  sqrt(lux_nearest_distance_squared(light, offset)), float(light.samples), mat3(1.0),
                                  0.0, 0.0, 0.0, 0.0, vec3(0.0), 0.0);
  return lux_fit_pattern(light, pattern, surface.normal);
}

// Inside an emitter its luminance comes from all sides: the hemisphere of a surface, the whole sphere of a medium.
LuxSample lux_enclosing_sample(LuxSurface surface, LuxPattern pattern, float index, vec2 spoke) {
  float cap = surface.lobe == LUX_MEDIUM ? 2.0 : 1.0;
  return LuxSample(lux_cone_direction(pattern, cap, index, spoke), 0.0, 2.0 * LUX_PI * cap / pattern.count);
}

// Colour and facing included; the range window is the caller's.
LuxLighting lux_sampled_emitter(LuxLight light, LuxSurface surface) {
  LuxLobe lobe = lux_lobe(surface);
  LuxPattern pattern = lux_pattern(light, surface);
  LuxLighting sum = LuxLighting(vec3(0.0), vec3(0.0));
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 0; i < light.samples; ++i) {
    LuxSample point = pattern.inside ? lux_enclosing_sample(surface, pattern, float(i), spoke)
                                     : lux_sample(light, pattern, float(i), spoke);
    LuxLighting response = lux_response(lobe, point.to_light);
    float weight = point.weight * lux_transmittance(surface, point.distance);
    sum.diffuse += weight * response.diffuse;
    sum.specular += weight * response.specular;
    spoke = lux_next_spoke(spoke);
  }
  return lux_scale(sum, pattern.strength);
}

#endif
