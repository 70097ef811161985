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

// What a white Lambertian surface shows of a source, given lux_risen_cosine.
vec3 lux_source_diffuse(LuxSkySource source, float risen_cosine) {
  return source.color * (source.lux / LUX_PI * risen_cosine);
}

// GGX's distribution of normals times pi alpha^2, as a mean over a source; and how much it changes across that.
struct LuxBlurredNormals {
  float density;
  float sharpness;  // The source's variance over the square of the angle in which the lobe changes there.
};

// `tilt` holds the squares of the half vector's components along the surface, and `blur` the source's variance in them,
// both in units of alpha. The mean is right to second order for a small source, and at the peak for a large one.
LuxBlurredNormals lux_blurred_normals(vec2 tilt, float cos_half_squared, vec2 blur) {
  float closeness = 1.0f / (cos_half_squared + tilt.x + tilt.y + 1e-12f);
  float off_source = dot(tilt, 1.0f / (1.0f + 3.0f * blur));
  // Beyond the source's edge, the tail is the lobe's own.
  float within = lux_square(lux_square(max(1.0f - lux_square(0.125f * off_source), 0.0f)));
  vec2 felt = blur * mix(closeness, 1.0f / (cos_half_squared + off_source + 1e-12f), within);
  vec2 slight = felt / (1.0f + 2.0f * felt);
  vec2 lower = 1.0f + 2.5f * felt + 1.5f * slight;
  float spread = cos_half_squared + dot(tilt, 1.0f / (lower + 2.0f * slight)) + 1e-12f;
  return LuxBlurredNormals(inversesqrt(lower.x * lower.y) / (spread * spread), (blur.x + blur.y) * closeness);
}

// Each source has a weight, which is about its share of the highlight.
struct LuxSourceSum {
  vec3 as_lights;
  vec3 color;    // Weighted, as is the next.
  float tapped;  // How far the taps are to be preferred.
  float weight;
};

// `response` is the lobe's mean over the source.
LuxSourceSum lux_add_source(LuxSourceSum sum, LuxSkySource source, vec3 response, float sharpness, float strength) {
  // A source is taken for round, which costs under 5% at the lower bound. Taps are good to 10% or so anywhere.
  float tapped = smoothstep(0.1f, 0.6f, sharpness);
  float weight = source.lux * strength;
  return LuxSourceSum(sum.as_lights + response * source.color * source.lux, sum.color + source.color * weight,
                      sum.tapped + tapped * weight, sum.weight + weight);
}

// The light of a lobe's taps, `rest` from their colour and `taken` from their alpha, with that of the sources. Alpha
// does not say which source it came from, so one blend serves them all.
vec3 lux_with_sources(vec3 rest, vec3 taken, LuxSourceSum sum) {
  float unit = 1.0f / (sum.weight + LUX_TINY);
  return max(rest + mix(sum.as_lights, taken * (sum.color * unit), sum.tapped * unit), vec3(0.0f));
}

#endif
