// Looks up the maps and the tables. Directions are unit vectors in the sky's frame.
#ifndef LUXPROBE_ENVIRONMENT_MAPS_GLSL
#define LUXPROBE_ENVIRONMENT_MAPS_GLSL

#include "luxprobe/environment/bindings.glsl"
#include "luxprobe/environment/directions.glsl"

// Callers read `atlas` from lux_sky once, since some drivers move nothing out of a loop.
vec4 lux_sky_map(LuxSkyAtlas atlas, vec4 place, vec2 uv) {
  return textureLod(lux_sky_maps, (vec2(place.x, place.y) + uv * vec2(place.z, place.w)) * atlas.texel, 0.0f);
}

// The sky under the blur of any level, without its sources; and in alpha, those.
vec4 lux_sky_tap(LuxSkyAtlas atlas, vec3 direction, float level) {
  vec2 uv = lux_equirectangular(direction);
  int wider = int(clamp(level, 0.0f, float(atlas.finest)));
  float past = max(level - float(wider), 0.0f);
  bool last = wider == atlas.finest;
  vec4 narrower = last ? atlas.sharp : lux_sky_level_place(wider + 1, atlas.finest);
  // Past the last blur, this share of the sharp map gives about the right variance, which halves with each level.
  return mix(lux_sky_map(atlas, lux_sky_level_place(wider, atlas.finest), uv), lux_sky_map(atlas, narrower, uv),
             last ? 1.0f - 1.0f / (1.0f + past * (0.69f + past * (0.24f + 0.08f * past * past))) : past);
}

vec4 lux_sky_table(float column, float line) {
  const vec2 size = vec2(float(LUX_ALBEDO_NODES), float(LUX_SKY_TABLE_LINES));
  return textureLod(lux_sky_tables, (vec2(column, line) + 0.5f) * (1.0f / size), 0.0f);
}

float lux_albedo_node(float value) { return sqrt(value) * float(LUX_ALBEDO_NODES - 1); }

#endif
