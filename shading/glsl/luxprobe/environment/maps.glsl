// Looks up the maps and the tables. Directions are unit vectors in the sky's frame.
#ifndef LUXPROBE_ENVIRONMENT_MAPS_GLSL
#define LUXPROBE_ENVIRONMENT_MAPS_GLSL

#include "luxprobe/environment/bindings.glsl"
#include "luxprobe/environment/directions.glsl"

vec4 lux_sky_map(vec4 place, vec2 uv) {
  return textureLod(lux_sky_maps, (vec2(place.x, place.y) + uv * vec2(place.z, place.w)) * lux_sky.texel, 0.0f);
}

// The sky under the blur of any level, without its sources; and in alpha, those.
vec4 lux_sky_tap(vec3 direction, float level) {
  vec2 uv = lux_equirectangular(direction);
  int wider = int(clamp(level, 0.0f, float(lux_sky.finest)));
  float past = max(level - float(wider), 0.0f);
  bool last = wider == lux_sky.finest;
  vec4 narrower = last ? lux_sky.sharp : lux_sky_level_place(wider + 1, lux_sky.finest);
  // Past the last blur, this share of the sharp map gives the right variance.
  return mix(lux_sky_map(lux_sky_level_place(wider, lux_sky.finest), uv), lux_sky_map(narrower, uv),
             last ? 1.0f - exp2(-past) : past);
}

vec4 lux_sky_table(float column, float line) {
  const vec2 size = vec2(float(LUX_ALBEDO_NODES), float(LUX_SKY_TABLE_LINES));
  return textureLod(lux_sky_tables, (vec2(column, line) + 0.5f) * (1.0f / size), 0.0f);
}

float lux_albedo_node(float value) { return sqrt(value) * float(LUX_ALBEDO_NODES - 1); }

#endif
