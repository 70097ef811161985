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
    sum += tap.w * vec3(lux_sky_tap(lux_sky.atlas, frame * direction, tap.z) +
                        lux_sky_tap(lux_sky.atlas, frame * vec3(direction.x, -direction.y, direction.z), tap.z));
  }
  return sum;
}

vec3 lux_diffuse_of_sources(LuxSurface surface) {
  vec3 sum = vec3(0.0f);
  for (int i = 0; i < lux_sky.source_count; ++i) {
    LuxSkySource source = lux_sky.sources[i];
    float share = surface.lobe == LUX_FRESNEL_DIFFUSE ? lux_unreflected(surface.view, source.direction) : 1.0f;
    sum += share * lux_source_diffuse(source, lux_risen_cosine(source, dot(surface.normal, source.direction)));
  }
  return sum;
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
  if (surface.lobe == LUX_GGX) {
    lighting = lux_sky_ggx(lobe, frame);
  } else if (surface.lobe == LUX_FRESNEL_DIFFUSE) {
    lighting.diffuse = lux_diffuse_of_sources(surface) - lux_sky_withheld(frame, lobe.cos_view);
  } else {
    lighting = LuxLighting(lux_diffuse_of_sources(surface), lux_sky_sampled(lobe, frame, light.samples));
  }
  lighting.diffuse += vec3(lux_sky_map(lux_sky.atlas, LUX_SKY_DIFFUSE_PLACE, lux_equirectangular(surface.normal)));
  lighting.diffuse = surface.lobe == LUX_MEDIUM ? vec3(0.0f) : max(lighting.diffuse, vec3(0.0f));
  return lux_scale(lighting, light.intensity);
}

#endif
