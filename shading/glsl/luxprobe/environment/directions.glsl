// From directions in the world to places in an environment's image.
#ifndef LUXPROBE_ENVIRONMENT_DIRECTIONS_GLSL
#define LUXPROBE_ENVIRONMENT_DIRECTIONS_GLSL

#include "luxprobe/vectors.glsl"

// From the world to the sky's frame: x is the light's `forward`, y is forward x up, and z is up.
mat3 lux_sky_frame(LuxLight light) {
  return transpose(mat3(light.direction, light.right, cross(light.right, light.direction)));
}

// The angle of (x, y) from the x axis in half turns, for y >= 0; within 4e-6. Drivers' own atan differ by more than a
// large map allows. The series is Abramowitz and Stegun's 4.4.47, which is exact at an eighth of a turn once scaled.
float lux_half_turns(float x, float y) {
  float ratio = (y - abs(x)) / (y + abs(x) + LUX_TINY);
  float square = ratio * ratio;
  float series =
      0.999866f + square * (-0.3302995f + square * (0.180141f + square * (-0.085133f + square * 0.0208351f)));
  float angle = 0.25f + ratio * series * (0.25f / 0.7854096f);
  return x < 0.0f ? 1.0f - angle : angle;
}

// Of a direction in that frame. From 0 to 1 each way, with 0 at the top left.
vec2 lux_equirectangular(vec3 direction) {
  float turn = 0.5f * lux_half_turns(direction.x, abs(direction.y));
  return vec2(direction.y < 0.0f ? 0.5f - turn : 0.5f + turn,
              lux_half_turns(direction.z, sqrt(direction.x * direction.x + direction.y * direction.y)));
}

#endif
