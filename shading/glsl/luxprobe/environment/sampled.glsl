// The environment under the lobes that have no fitted taps: `samples` filtered importance samples (Krivanek and Colbert
// 2008), and the sources.
#ifndef LUXPROBE_ENVIRONMENT_SAMPLED_GLSL
#define LUXPROBE_ENVIRONMENT_SAMPLED_GLSL

#include "luxprobe/environment/maps.glsl"
#include "luxprobe/environment/sources.glsl"
#include "luxprobe/sampling.glsl"

struct LuxSkySample {
  vec3 to_light;
  float density;  // Per steradian.
};

// At 1 - `drop` along z, toward the unit `spoke`.
vec3 lux_down_from_pole(float drop, vec2 spoke) {
  return vec3(sqrt(max(drop * (2.0f - drop), 0.0f)) * spoke, 1.0f - drop);
}

// 1 - share^(1 / (exponent + 1)), which keeps its digits however sharp the lobe.
float lux_power_drop(float share, float exponent) {
  float rate = -log(share) / (exponent + 1.0f);
  return rate < 0.01f ? rate * (1.0f - 0.5f * rate) : 1.0f - exp(-rate);
}

// The normals that the eye sees, by spherical caps (Dupuy and Benyoub 2023). The cap leaves out most of those that
// would reflect into the surface (Eto and Tokuyoshi 2023). Vectors are in the frame of the tangent.
LuxSkySample lux_sample_ggx(vec2 alpha, vec3 view, float share, vec2 spoke) {
  vec3 stretch = vec3(alpha, 1.0f);
  float masking = length(stretch * view);
  float least = lux_square(min(alpha.x, alpha.y));
  float slack = lux_square(1.0f + length(vec2(view)));
  float depth = 1.0f + view.z / masking * (1.0f - least) * slack / (slack + least * view.z * view.z);
  vec3 halfway = normalize(stretch * (lux_down_from_pole(share * depth, spoke) + stretch * view / masking));
  float spread = lux_length_squared(halfway / stretch);
  return LuxSkySample(reflect(-view, halfway),
                      1.0f / (2.0f * LUX_PI * alpha.x * alpha.y * spread * spread * depth * masking));
}

// In the lobe's frame, where the eye lies toward `view`. `share` runs evenly from 0 to 1.
LuxSkySample lux_sample_lobe(LuxLobe lobe, vec3 view, float share, vec2 spoke) {
  LuxSurface surface = lobe.surface;
  if (surface.lobe == LUX_MEDIUM) {
    float g = surface.anisotropy;
    float base = 1.0f - g + 2.0f * g * share;
    float drop = 2.0f * share * lux_square((1.0f + g) / base) * (1.0f - g + g * share);
    vec3 to_light = lux_down_from_pole(drop, spoke);
    return LuxSkySample(to_light, lux_phase(g, to_light, view));
  }
  if (surface.lobe == LUX_SHEEN) {  // It gathers its light toward the horizon.
    return LuxSkySample(lux_down_from_pole(1.0f - share * sqrt(share), spoke), 1.0f / (3.0f * LUX_PI * sqrt(share)));
  }
  if (surface.lobe == LUX_PHONG || surface.lobe == LUX_BLINN_PHONG) {
    vec3 near_pole = lux_down_from_pole(lux_power_drop(share, surface.shininess), spoke);
    float density = (surface.shininess + 1.0f) / (2.0f * LUX_PI) * share / max(near_pole.z, 1e-6f);
    if (surface.lobe == LUX_BLINN_PHONG) {
      return LuxSkySample(reflect(-view, near_pole), density / (4.0f * max(dot(view, near_pole), 1e-6f)));
    }
    vec2 turned = lux_turned(vec2(near_pole.z, near_pole.x), vec2(view.z, -view.x));
    return LuxSkySample(vec3(turned.y, near_pole.y, turned.x), density);
  }
  return lux_sample_ggx(vec2(lobe.alpha_tangent, lobe.alpha), view, share, spoke);
}

// The alpha of a GGX lobe like this one, along the x and y of its frame.
vec2 lux_like_alpha(LuxLobe lobe) {
  if (lobe.surface.lobe == LUX_ANISOTROPIC_GGX) return vec2(lobe.alpha_tangent, lobe.alpha);
  if (lobe.surface.lobe == LUX_MEDIUM) return vec2(0.5f * (1.0f - abs(lobe.surface.anisotropy)));
  if (lobe.surface.lobe == LUX_SHEEN) return vec2(1.0f);
  return vec2(sqrt((lobe.surface.lobe == LUX_PHONG ? 1.0f : 4.0f) / (lobe.surface.shininess + 4.0f)));
}

// Over four points that have the source's variance.
vec3 lux_mean_response(LuxLobe lobe, LuxSkySource source) {
  vec3 arm = sqrt(2.0f * source.variance) * lux_any_square_to(source.direction);
  vec3 sum = vec3(0.0f);
  for (int corner = 0; corner < 4; ++corner) {
    sum += lux_response(lobe, normalize(source.direction + arm)).specular;
    arm = cross(source.direction, arm);
  }
  return 0.25f * sum;
}

LuxSourceSum lux_sampled_sources(LuxLobe lobe, mat3 frame, vec3 view) {
  vec2 alpha = lux_like_alpha(lobe);
  bool is_round = lobe.surface.lobe == LUX_MEDIUM || lobe.surface.lobe == LUX_PHONG;
  LuxSourceSum sum = LuxSourceSum(vec3(0.0f), vec3(0.0f), 0.0f, 0.0f);
  for (int i = 0; i < lux_sky.source_count; ++i) {
    LuxSkySource source = lux_sky.sources[i];
    vec3 to_light = source.direction * frame;
    vec3 halfway = lux_normalize_or(to_light + view, view);
    vec2 tilt = vec2(halfway) * vec2(halfway);
    vec2 turn = vec2(0.25f);  // The square of how fast the half vector turns with the light.
    if (is_round) {
      float side = lobe.surface.lobe == LUX_MEDIUM && lobe.surface.anisotropy > 0.0f ? -1.0f : 1.0f;
      tilt = vec2(0.25f * lux_length_squared(to_light - vec3(-view.x, -view.y, side * view.z)), 0.0f);
    } else {
      vec2 heading = vec2(view.y * view.y, view.x * view.x) / (view.x * view.x + view.y * view.y + LUX_TINY);
      turn += heading * (1.0f / (lux_length_squared(to_light + view) + 1e-12f) - 0.25f);
    }
    vec2 sharp = 1.0f / (alpha * alpha);
    float upright = lobe.surface.lobe == LUX_ANISOTROPIC_GGX ? halfway.z * halfway.z : 1.0f;
    vec2 blur = source.variance * turn * (sharp - 1.0f);
    LuxBlurredNormals like = lux_blurred_normals(tilt * sharp, upright, blur);
    vec3 response;
    if (lobe.surface.lobe == LUX_ANISOTROPIC_GGX) {
      // Points would each leave a streak of their own, and round samples follow a thin streak badly. So the blurred
      // normals replace the lobe's, until the source is wide along the streak too.
      response =
          lux_response(lobe, source.direction).specular * (like.density * lux_square(upright + dot(tilt, sharp)));
      like.sharpness *= 2.0f * sqrt(max(blur.x * blur.y, 0.0f)) / (blur.x + blur.y + LUX_TINY);
    } else {
      response = lux_mean_response(lobe, source);
    }
    sum = lux_add_source(sum, source, response, like.sharpness, like.density);
  }
  return sum;
}

// `frame` leads from the lobe's to the sky's. Its z is the normal, or a medium's view; its x is an anisotropic lobe's
// tangent, and otherwise lies toward the eye.
vec3 lux_sky_sampled(LuxLobe lobe, mat3 frame, int samples) {
  vec3 view = lobe.surface.view * frame;
  float count = float(samples);
  vec3 rest = vec3(0.0f);
  vec3 taken = vec3(0.0f);
  vec2 spoke = vec2(1.0f, 0.0f);
  for (int i = 0; i < samples; ++i) {
    LuxSkySample point = lux_sample_lobe(lobe, view, (float(i) + 0.5f) / count, spoke);
    vec3 to_light = frame * point.to_light;
    float solid_angle = 1.0f / (count * point.density);
    vec3 weight = lux_response(lobe, to_light).specular * solid_angle;
    // Blurs whose deviation is half their distance add up to an even cover.
    vec4 seen = lux_sky_tap(lux_sky.atlas, to_light, lux_level_of_variance(0.25f * solid_angle));
    rest += weight * vec3(seen);
    taken += weight * seen.w;
    spoke = lux_next_spoke(spoke);
  }
  return lux_with_sources(rest, taken, lux_sampled_sources(lobe, frame, view));
}

#endif
