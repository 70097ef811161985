// A disk, under every model. shapes.glsl says what each function gives.
#ifndef LUXPROBE_SHAPES_DISK_GLSL
#define LUXPROBE_SHAPES_DISK_GLSL

#include "luxprobe/glow.glsl"
#include "luxprobe/physical/cone.glsl"
#include "luxprobe/physical/rim.glsl"
#include "luxprobe/sampling.glsl"

vec3 lux_disk_half_sizes(LuxLight light) { return vec3(0.0f, 0.0f, light.radius); }

float lux_disk_shown_area(LuxLight light) { return light.radius * (LUX_PI * light.radius); }

vec3 lux_disk_nearest_point(LuxLight light, vec3 offset) {
  return lux_limit_length(lux_part_square_to(light.direction, offset), light.radius);
}

LuxSight lux_see_disk(LuxLight light, vec3 position, mat3 frame, LuxView view, LuxWarps warps) {
  LuxFlat disk = lux_flat(light, position, frame, vec2(light.radius), LUX_PI);
  vec3 heights = lux_heights(disk.basis);

  LuxSight sight;
  sight.luminance = disk.luminance;
  sight.plain = lux_cone_moment(lux_square_cone(disk.basis, disk.volume, heights));
  sight.warps = lux_narrowed(warps, view, sight.plain);
  sight.core = lux_cone_moment(lux_square_cone(sight.warps.core * disk.basis, disk.volume, heights));
  sight.skirt = lux_cone_moment(lux_square_cone(sight.warps.skirt * disk.basis, disk.volume, heights));
  sight.volume = disk.volume;
  sight.encloses = false;
  sight.spread = lux_spread(sight.warps, disk.basis[0], disk.basis[1], disk.basis[2]);
  return sight;
}

LuxGlimpse lux_glimpse_disk(LuxLight light, vec3 position, mat3 frame) {
  LuxFlat disk = lux_flat(light, position, frame, vec2(light.radius), LUX_PI);
  return LuxGlimpse(disk.luminance, lux_cone_moment(lux_square_cone(disk.basis, disk.volume, lux_heights(disk.basis))),
                    false);
}

LuxRim lux_disk_rim(LuxLight light, vec3 position, mat3 frame) {
  LuxFlat disk = lux_flat(light, position, frame, vec2(light.radius), LUX_PI);
  return lux_cone_rim(lux_square_cone(disk.basis, disk.volume, lux_heights(disk.basis)));
}

// On Vogel's spiral; or, when crowded, chord by chord.
LuxSample lux_disk_sample(LuxLight light, LuxPattern pattern, float index, vec2 spoke) {
  vec2 place = light.radius * sqrt((index + 0.5f) / pattern.count) * spoke;
  float share = 1.0f;
  if (pattern.crowded) {
    vec2 square = lux_square_sample(index, pattern.count);
    vec2 focus = lux_flat_focus(light, pattern);
    vec2 across = lux_crowd(square.x, light.radius, focus.x, pattern.nearest_distance);
    float chord = sqrt(max(1.0f - across.x * across.x, 0.0f));
    vec2 up = lux_crowd(square.y, chord * light.radius, focus.y, pattern.nearest_distance);
    place = light.radius * vec2(across.x, chord * up.x);
    share = across.y * up.y * (chord * 4.0f / LUX_PI);
  }
  return lux_flat_sample(light, pattern, place, share);
}

// A disk is seen as an elliptical cone, whose axis halves the angle between its nearest and farthest rim.
LuxGlow lux_disk_glow(LuxLight light, vec3 to_centre) {
  LuxGlow glow = lux_glow_from(to_centre, light.radius);
  vec3 to_rim = light.radius * lux_unit_square_to(light.direction, to_centre);
  glow.to_light = lux_normalize_or(to_centre + to_rim, vec3(0.0f)) + lux_normalize_or(to_centre - to_rim, vec3(0.0f));
  return glow;
}

vec3 lux_disk_representative(LuxLight light, vec3 to_centre, vec3 mirror) {
  return lux_flat_representative(light, to_centre, mirror, light.radius);
}

#endif
