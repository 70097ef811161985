// In the subset that GLSL and C++ share.
#ifndef LUXPROBE_FRESNEL_GLSL
#define LUXPROBE_FRESNEL_GLSL

// Schlick 1994, with F90 = 1.
vec3 lux_fresnel(vec3 f0, float cos_angle) {
  float rest = clamp(1.0f - cos_angle, 0.0f, 1.0f);
  float rest_squared = rest * rest;
  return f0 + (1.0f - f0) * (rest_squared * rest_squared * rest);
}

#endif
