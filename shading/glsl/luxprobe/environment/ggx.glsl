// The environment's GGX highlight: 16 fitted taps, and the sources.
#ifndef LUXPROBE_ENVIRONMENT_GGX_GLSL
#define LUXPROBE_ENVIRONMENT_GGX_GLSL

#include "luxprobe/environment/maps.glsl"
#include "luxprobe/environment/sources.glsl"

// It gives the sources' diffuse light too, since to read them costs lavapipe as much as to shade them.
struct LuxGgxSources {
  vec3 diffuse;
  LuxSourceSum highlight;
};

// `frame` leads from the surface's to the sky's: its z is the normal and its x lies toward the eye.
LuxGgxSources lux_ggx_sources(LuxLobe lobe, mat3 frame, float sin_view) {
  float sharp = 1.0f / (lobe.alpha * lobe.alpha);
  LuxSourceSum sum = LuxSourceSum(vec3(0.0f), vec3(0.0f), 0.0f, 0.0f);
  vec3 diffuse = vec3(0.0f);
  for (int i = 0; i < lux_sky.source_count; ++i) {
    LuxSkySource source = lux_sky.sources[i];
    vec3 to_light = source.direction * frame;
    vec3 halfway = to_light + vec3(sin_view, 0.0f, lobe.cos_view);
    halfway *= halfway;
    float length_squared = halfway.x + halfway.y + halfway.z + 1e-12f;
    float unit = 1.0f / length_squared;
    vec2 tilt = vec2(halfway.x, halfway.y) * (unit * sharp);
    // The half vector turns half as fast as the light in the plane of incidence, and 1 / |l + v| as fast across it.
    vec2 blur = vec2(0.25f, unit) * (source.variance * (sharp - 1.0f));
    LuxBlurredNormals normals = lux_blurred_normals(tilt, halfway.z * unit, blur);
    float cos_light = lux_risen_cosine(source, to_light.z);
    float masking = cos_light * lobe.view_masking + lobe.cos_view * lux_masking(lobe, to_light, cos_light);
    float white = 0.5f / LUX_PI * sharp * normals.density * cos_light / masking;
    vec3 response = white * lux_fresnel(lobe.surface.f0, 0.5f * sqrt(length_squared));
    sum = lux_add_source(sum, source, response, normals.sharpness, white);
    diffuse += lux_source_diffuse(source, cos_light);
  }
  return LuxGgxSources(diffuse, sum);
}

// The diffuse light is that of the sources alone.
LuxLighting lux_sky_ggx(LuxLobe lobe, mat3 frame) {
  float cos_view = min(lobe.cos_view, 1.0f);
  float sin_view = max(dot(frame[0], lobe.surface.view), 0.0f);
  LuxTapUnits units = lux_tap_units(cos_view, lobe.alpha);
  mat3 about_mirror =
      mat3(cos_view * frame[0] + sin_view * frame[2], frame[1], cos_view * frame[2] - sin_view * frame[0]);
  vec2 node = lux_tap_table_position(cos_view, sin_view, lobe.surface.roughness) *
                  vec2(float(LUX_TAP_VIEWS - 1), float(LUX_TAP_ROUGHNESSES - 1)) +
              vec2(0.0f, float(LUX_FIRST_TAP_LINE));
  vec4 across = units.across * lux_sky_table(node.x, node.y + float(LUX_TAP_ROWS * LUX_TAP_ROUGHNESSES));

  LuxSkyAtlas atlas = lux_sky.atlas;
  vec4 white = vec4(0.0f);
  vec4 grazing = vec4(0.0f);
  for (int row = 0; row < LUX_TAP_PAIRS; ++row) {
    vec4 tap = lux_sky_table(node.x, node.y + float(row * LUX_TAP_ROUGHNESSES));  // Along, level and two weights.
    vec3 direction = lux_tap_direction(units.along * tap.x, across.x);
    vec4 seen = lux_sky_tap(atlas, about_mirror * direction, units.level + tap.y) +
                lux_sky_tap(atlas, about_mirror * vec3(direction.x, -direction.y, direction.z), units.level + tap.y);
    white += tap.z * seen;
    grazing += tap.w * seen;
    across = vec4(across.y, across.z, across.w, 0.0f);
  }
  // A loop of its own, since lavapipe runs both sides of a branch.
  for (int row = LUX_TAP_PAIRS; row < LUX_TAP_ROWS; ++row) {
    vec4 tap = lux_sky_table(node.x, node.y + float(row * LUX_TAP_ROUGHNESSES));
    vec4 seen = lux_sky_tap(atlas, about_mirror * lux_tap_direction(units.along * tap.x, 0.0f), units.level + tap.y);
    white += tap.z * seen;
    grazing += tap.w * seen;
  }

  // Each set of weights adds up to 1, and Schlick's Fresnel is linear in f0.
  vec4 albedo = lux_sky_table(lux_albedo_node(cos_view), lux_albedo_node(lobe.surface.roughness));
  vec3 of_white = albedo.x * lobe.surface.f0;
  vec3 of_grazing = albedo.y * (1.0f - lobe.surface.f0);
  LuxGgxSources sources = lux_ggx_sources(lobe, frame, sin_view);
  return LuxLighting(sources.diffuse, lux_with_sources(of_white * vec3(white) + of_grazing * vec3(grazing),
                                                       of_white * white.w + of_grazing * grazing.w, sources.highlight));
}

#endif
