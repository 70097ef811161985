// A measured lamp's candela in each direction: linear in both angles, on the file's own grid.
#ifndef LUXPROBE_LUMINAIRES_PROFILE_GLSL
#define LUXPROBE_LUMINAIRES_PROFILE_GLSL

#include "luxprobe/emitter.glsl"
#include "luxprobe/luminaires/bindings.glsl"
#include "luxprobe/physical/angles.glsl"

float lux_profile_number(int index) { return intBitsToFloat(lux_luminaire_words[index]); }

// As atan(v.y, v.x), which a driver may get wrong by more than a narrow beam allows.
float lux_heading(vec2 v) {
  float angle = lux_angle_between(vec2(1.0, 0.0), lux_normalize_or(vec3(v, 0.0), vec3(1.0, 0.0, 0.0)).xy);
  return v.y < 0.0 ? -angle : angle;
}

// The vertical and horizontal angles of a direction that leaves the light.
vec2 lux_profile_angles(LuxLight light, vec3 leaving, bool is_type_b) {
  vec3 local = leaving * mat3(light.right, lux_up(light), light.direction);
  if (is_type_b) return vec2(lux_heading(local.zx), lux_heading(vec2(length(local.zx), -local.y)));
  float turn = lux_heading(local.xy);
  return vec2(lux_heading(vec2(local.z, length(local.xy))), turn < 0.0 ? turn + 2.0 * LUX_PI : turn);
}

struct LuxProfileStep {
  int index;    // Of the measurement before an angle.
  float share;  // Of the way to the next.
  bool measured;
};

LuxProfileStep lux_profile_step(int first, int count, float angle) {
  int index = 0;
  for (int stride = 1 << findMSB(count - 1); stride > 0; stride >>= 1) {
    int next = min(index + stride, count - 2);
    if (lux_profile_number(first + next) <= angle) index = next;
  }
  vec2 ends = vec2(lux_profile_number(first + index), lux_profile_number(first + index + 1));
  const float rounding = 2e-6;  // So that a pole, or the seam at 360 degrees, is within the range.
  return LuxProfileStep(index, clamp((angle - ends.x) / (ends.y - ends.x), 0.0, 1.0),
                        angle >= ends.x - rounding && angle <= ends.y + rounding);
}

// The file's own peak candela, which the light's `intensity` includes; 1 for a light with no profile.
float lux_profile_peak(LuxLight light) {
  int header = lux_luminaire_words[light.record];
  return header > LUX_PLAIN_RECORD ? lux_profile_number(header + LUX_PROFILE_PEAK) : 1.0;
}

// The share of a point's or spot's `intensity`, which is its peak, that leaves in a direction of any length. It is 1
// for a light with no profile.
float lux_profile(LuxLight light, vec3 leaving) {
  int header = lux_luminaire_words[light.record];
  if (header <= LUX_PLAIN_RECORD) return 1.0;
  int verticals = lux_luminaire_words[header + LUX_PROFILE_VERTICALS];
  int horizontals = lux_luminaire_words[header + LUX_PROFILE_HORIZONTALS];
  vec2 angles = lux_profile_angles(light, leaving, lux_luminaire_words[header + LUX_PROFILE_IS_TYPE_B] != 0);

  int first = header + LUX_PROFILE_HEADER;
  LuxProfileStep down = lux_profile_step(first, verticals, angles.x);
  LuxProfileStep around = lux_profile_step(first + verticals, horizontals, angles.y);
  int corner = first + verticals + horizontals + around.index * verticals + down.index;
  vec2 before = vec2(lux_profile_number(corner), lux_profile_number(corner + verticals));
  vec2 after = vec2(lux_profile_number(corner + 1), lux_profile_number(corner + verticals + 1));
  vec2 slices = mix(before, after, down.share);
  return down.measured && around.measured ? mix(slices.x, slices.y, around.share) : 0.0;
}

#endif
