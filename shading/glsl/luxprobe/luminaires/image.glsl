// Reading an emitter's image. A place runs from -1 to 1 along `right`, and along lux_up, which is down the image.
#ifndef LUXPROBE_LUMINAIRES_IMAGE_GLSL
#define LUXPROBE_LUMINAIRES_IMAGE_GLSL

#include "luxprobe/luminaires/bindings.glsl"
#include "luxprobe/sampled.glsl"

bool lux_is_textured(LuxLight light) {
  return lux_is_flat(light) && lux_luminaire_words[light.record] == LUX_TEXTURED_RECORD;
}

// The image, averaged over about this many texels. Alpha is the part of r + g + b that belongs to sparks.
vec4 lux_image_about(vec2 place, float texels) {
  return textureLod(lux_image_levels, 0.5 + 0.5 * place, 0.5 * log2(max(texels, 1.0)));
}

// The factor on a light's luminance at a place, averaged over a square whose side is `footprint`. It is 1 for a light
// with no image.
vec3 lux_emitter_texel(LuxLight light, vec2 place, float footprint) {
  if (!lux_is_textured(light)) return vec3(1.0);
  vec2 side = 0.5 * footprint * lux_image.texels;
  return lux_image_about(place, side.x * side.y).rgb;
}

// As lux_sampled_emitter, with each sample standing for its own patch of the image.
LuxLighting lux_sampled_image(LuxLight light, LuxSurface surface) {
  LuxLobe lobe = lux_lobe(surface);
  LuxPattern pattern = lux_pattern(light, surface);
  // Where rounding loses a sample's place, the emitter is too small for more than its mean to matter.
  vec2 half_size = lux_flat_half_size(light);
  float rounding = 1e-5 * length(pattern.to_centre) + 1e-18;
  float footprint =
      2.0 * max(inversesqrt(pattern.count), rounding / max(min(half_size.x, half_size.y), 0.1 * rounding));
  LuxLighting sum = LuxLighting(vec3(0.0), vec3(0.0));
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 0; i < light.samples; ++i) {
    LuxSample point = light.type == LUX_RECT ? lux_rect_sample(light, pattern, float(i))
                                             : lux_disk_sample(light, pattern, float(i), spoke);
    vec2 place = ((point.to_light * point.distance - pattern.to_centre) * pattern.frame).xy / max(half_size, rounding);
    vec3 weight =
        lux_emitter_texel(light, place, footprint) * (point.weight * lux_transmittance(surface, point.distance));
    LuxLighting response = lux_response(lobe, point.to_light);
    sum.diffuse += weight * response.diffuse;
    sum.specular += weight * response.specular;
    spoke = lux_next_spoke(spoke);
  }
  return lux_scale(sum, pattern.strength);
}

#endif
