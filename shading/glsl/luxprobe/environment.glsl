// The light of an environment map. Unlike the rest of the core it reads textures; environment/bindings.glsl lists them.
#ifndef LUXPROBE_ENVIRONMENT_GLSL
#define LUXPROBE_ENVIRONMENT_GLSL

#include "luxprobe/environment/ggx.glsl"
#include "luxprobe/environment/sampled.glsl"

// What the grazing part of Fresnel's term keeps from the diffuse lobe: at most a twentieth of it, from one broad part
// of the sky.
vec3 lux_sky_withheld(mat3 frame, float cos_view) {
  vec3 sum = vec3(0.0f);
  for (int pair = 0; pair < LUX_WITHHELD_PAIRS; ++pair) {
    vec4 tap = lux_sky_table(lux_albedo_node(min(cos_view, 1.0f)), float(LUX_ALBEDO_NODES + pair));
    vec3 direction = vec3(tap.x, tap.y, sqrt(1.0f - tap.x * tap.x - tap.y * tap.y));
    sum += tap.w * vec3(lux_sky_tap(frame * direction, tap.z) +
                        lux_sky_tap(frame * vec3(direction.x, -direction.y, direction.z), tap.z));
  }
  return sum;
}

vec3 lux_sky_diffuse(LuxLobe lobe, mat3 frame) {
  bool fades = lobe.surface.lobe == LUX_FRESNEL_DIFFUSE;
  vec3 sum = vec3(lux_sky_map(LUX_SKY_DIFFUSE_PLACE, lux_equirectangular(frame[2])));
  if (fades) sum -= lux_sky_withheld(frame, lobe.cos_view);
  for (int i = 0; i < lux_sky.source_count; ++i) {
    LuxSkySource source = lux_sky.sources[i];
    float share = fades ? lux_unreflected(lobe.surface.view, source.direction) : 1.0f;
    sum += source.color * (source.lux / LUX_PI * share * lux_risen_cosine(source, dot(frame[2], source.direction)));
  }
  return max(sum, vec3(0.0f));
}

// As lux_evaluate, for a light of type LUX_ENVIRONMENT whose image is the one that is bound.
LuxLighting lux_environment(LuxLight light, LuxSurface surface) {
  surface = lux_condition(surface);
  mat3 to_sky = lux_sky_frame(light);
  surface.view = to_sky * surface.view;
  surface.normal = surface.lobe == LUX_MEDIUM ? surface.view : to_sky * surface.normal;
  surface.tangent = to_sky * surface.tangent;
  LuxLobe lobe = lux_lobe(surface);

  vec3 heading = surface.lobe == LUX_MEDIUM ? vec3(0.0f, 0.0f, 1.0f) : surface.view;
  heading = surface.lobe == LUX_ANISOTROPIC_GGX ? surface.tangent : lux_unit_square_to(surface.normal, heading);
  mat3 frame = mat3(heading, cross(surface.normal, heading), surface.normal);

  LuxLighting lighting = LuxLighting(vec3(0.0f), vec3(0.0f));
  if (surface.lobe != LUX_MEDIUM) lighting.diffuse = lux_sky_diffuse(lobe, frame);
  if (surface.lobe == LUX_GGX) {
    lighting.specular = lux_sky_ggx(lobe, frame);
  } else if (surface.lobe != LUX_FRESNEL_DIFFUSE) {
    lighting.specular = lux_sky_sampled(lobe, frame, light.samples);
  }
  return lux_scale(lighting, light.intensity);
}

#endif
