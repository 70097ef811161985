// The sky's small, bright sources. Taps would show their own round shapes under those, so each is a light of its own
// wherever the lobe changes little across it. Where the lobe is sharper than that, as in a mirror, the source's shape
// is what shows, and the taps take it from the maps' alpha.
#ifndef LUXPROBE_ENVIRONMENT_SOURCES_GLSL
#define LUXPROBE_ENVIRONMENT_SOURCES_GLSL

#include "luxprobe/environment/bindings.glsl"
#include "luxprobe/lobes.glsl"

// The mean of max(cosine, 0) over a source, part of which may have set.
float lux_risen_cosine(LuxSkySource source, float cosine) {
  float reach = sqrt(3.0f * source.variance);
  return (1.0f - source.variance) * (max(cosine, 0.0f) + lux_square(max(reach - abs(cosine), 0.0f)) / (4.0f * reach));
}

struct LuxSourceSum {
  vec3 as_lights;
  vec3 as_taps;  // The colour of the alpha that is left to the taps, times `weight`.
  float weight;
};

// `response` is the lobe's mean over the source. `sharpness` is the source's variance over the square of the angle in
// which the lobe changes there, and `nearness` falls with the source's distance from the lobe's peak.
LuxSourceSum lux_add_source(LuxSourceSum sum, LuxSkySource source, vec3 response, float sharpness, float nearness) {
  // A mean that is taken from the first three moments is good to 3% at the lower bound, and taps to 10% anywhere.
  float tapped = smoothstep(0.1f, 0.6f, sharpness);
  float weight = source.lux * nearness;
  return LuxSourceSum(sum.as_lights + response * source.color * (source.lux * (1.0f - tapped)),
                      sum.as_taps + source.color * (weight * tapped), sum.weight + weight);
}

// The light of a lobe's taps, `rest` from their colour and `taken` from their alpha, with that of the sources.
vec3 lux_with_sources(vec3 rest, vec3 taken, LuxSourceSum sum) {
  return max(rest + sum.as_lights + taken * sum.as_taps / (sum.weight + LUX_TINY), vec3(0.0f));
}

// How sharp and how near a lobe of half vectors is. `tilt` holds the squares of the half vector's components along the
// surface and `blur` the source's variance in them, both in units of the lobe's alpha.
vec2 lux_sharpness_and_nearness(vec2 tilt, float cos_half_squared, vec2 blur) {
  float spread = cos_half_squared + tilt.x + tilt.y;
  vec2 widened = 1.0f + 2.0f * blur;
  float reach = 1.0f + tilt.x / widened.x + tilt.y / widened.y;
  return vec2((blur.x + blur.y) / spread, inversesqrt(widened.x * widened.y) * lux_square(lux_square(1.0f / reach)));
}

#endif
