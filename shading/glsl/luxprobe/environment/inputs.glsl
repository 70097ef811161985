// What engines usually light with. luxprobe binds these for a user's shader that reads any of them. All are in the
// sky's frame, and are to be multiplied by the light's intensity.
#ifndef LUXPROBE_ENVIRONMENT_INPUTS_GLSL
#define LUXPROBE_ENVIRONMENT_INPUTS_GLSL

#include "luxprobe/environment/directions.glsl"
#include "luxprobe/environment/layout.glsl"

// The map, up to 4096 texels wide, for lux_equirectangular. It is bilinear, and wraps sideways.
layout(set = 0, binding = LUX_SKY_IMAGE_BINDING) uniform sampler2D lux_sky_image;

// The map under a split sum's blur. The level is 4 times the roughness.
layout(set = 0, binding = LUX_SKY_CUBE_BINDING) uniform samplerCube lux_sky_cube;

// By n.v and roughness: the GGX lobe's albedo is f0 times red, plus green.
layout(set = 0, binding = LUX_SKY_ALBEDO_BINDING) uniform sampler2D lux_sky_albedo;

// The coefficients of lux_harmonic.
layout(set = 0, binding = LUX_SKY_HARMONICS_BINDING, std140) uniform LuxSkyHarmonics { vec4 lux_sky_harmonics[9]; };

// Irradiance over pi, from the harmonics (Ramamoorthi and Hanrahan 2001). It may be negative.
vec3 lux_harmonic_diffuse(vec3 normal) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 9; ++i) {
    sum += lux_sky_harmonics[i].rgb * (lux_harmonic(i, normal) * (i == 0 ? 1.0 : i < 4 ? 2.0 / 3.0 : 0.25));
  }
  return sum;
}

#endif
