// The baseline for an environment: 64 filtered importance samples of a cube map's mips (Colbert and Krivanek 2007), in
// their cheapest form. It gives no diffuse light.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "luxprobe/environment/directions.glsl"
#include "shade_layout.glsl"

layout(set = 0, binding = 0) uniform samplerCube mips;

const int samples = 64;
const float texel_solid_angle = 4.0 * LUX_PI / (6.0 * 512.0 * 512.0);

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  mat3 to_sky = lux_sky_frame(light);
  vec3 normal = to_sky * surface.normal;
  vec3 tangent = lux_any_square_to(normal);
  mat3 frame = mat3(tangent, cross(normal, tangent), normal);
  vec3 view = (to_sky * surface.view) * frame;
  float roughness = clamp(surface.roughness, LUX_MIN_ROUGHNESS, 1.0);
  float alpha2 = lux_square(roughness * roughness);
  float view_masking = sqrt(view.z * view.z * (1.0 - alpha2) + alpha2);

  vec3 sum = vec3(0.0);
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 0; i < samples; ++i) {
    float share = (float(i) + 0.5) / float(samples);
    float spread = 1.0 + (alpha2 - 1.0) * share;
    float cos2 = (1.0 - share) / spread;
    vec3 halfway = vec3(sqrt(1.0 - cos2) * spoke, sqrt(cos2));
    float view_half = dot(view, halfway);
    vec3 to_light = 2.0 * view_half * halfway - view;
    spoke = lux_turned(spoke, vec2(-0.73736888, 0.67549029));
    if (to_light.z <= 0.0) continue;

    float jacobian = 4.0 * view_half / halfway.z;
    float solid_angle = jacobian * LUX_PI * alpha2 / (spread * spread * float(samples));
    vec3 seen = textureLod(mips, frame * to_light, 0.5 * log2(solid_angle / texel_solid_angle)).rgb;
    float masking = to_light.z * view_masking + view.z * sqrt(to_light.z * to_light.z * (1.0 - alpha2) + alpha2);
    float rest = 1.0 - view_half;
    vec3 fresnel = surface.f0 + (1.0 - surface.f0) * (rest * rest * rest * rest * rest);
    sum += seen * fresnel * (0.5 * jacobian * to_light.z / masking);
  }
  return LuxLighting(vec3(0.0), light.intensity * sum / float(samples));
}

#include "shade_loop.glsl"
// After the loop, which it calls.
#include "shade_fragment.glsl"
