// The baseline for a point light: the same falloff and GGX, in a shader that knows no other light, model or lobe.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "luxprobe/falloff.glsl"
#include "shade_layout.glsl"

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 offset = light.position - surface.position;
  float distance = length(offset);
  vec3 to_light = offset / distance;
  vec3 halfway = normalize(to_light + surface.view);
  float cos_light = max(dot(surface.normal, to_light), 0.0);
  float cos_view = max(dot(surface.normal, surface.view), LUX_MIN_COS_VIEW);
  float cos_half = dot(surface.normal, halfway);
  vec3 sine_half = cross(surface.normal, halfway);

  float roughness = clamp(surface.roughness, LUX_MIN_ROUGHNESS, 1.0);
  float alpha2 = roughness * roughness * roughness * roughness;
  float spread = dot(sine_half, sine_half) + alpha2 * cos_half * cos_half;
  float masking = cos_light * sqrt(cos_view * cos_view * (1.0 - alpha2) + alpha2) +
                  cos_view * sqrt(cos_light * cos_light * (1.0 - alpha2) + alpha2);
  float rest = 1.0 - dot(surface.view, halfway);
  vec3 fresnel = surface.f0 + (1.0 - surface.f0) * (rest * rest * rest * rest * rest);

  vec3 diffuse = light.intensity * (lux_falloff(light, distance) * cos_light / LUX_PI);
  return LuxLighting(diffuse, diffuse * fresnel * (0.5 * alpha2 / (spread * spread * masking)));
}

#include "shade_loop.glsl"
// After the loop, which it calls.
#include "shade_fragment.glsl"
