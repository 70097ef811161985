// Where the host puts what it prepares for an environment. C++ includes this same file.
//
// Directions are in the sky's frame: x is the light's `forward`, y is forward x up, and z is up.
#ifndef LUXPROBE_ENVIRONMENT_LAYOUT_GLSL
#define LUXPROBE_ENVIRONMENT_LAYOUT_GLSL

#include "luxprobe/environment/taps.glsl"

// An engine may define these first.
#ifndef LUX_SKY_SET
#define LUX_SKY_SET 0
#endif
#ifndef LUX_SKY_BINDING
#define LUX_SKY_BINDING 110       // A uniform block that holds a LuxSky.
#define LUX_SKY_MAPS_BINDING 111  // Two RGBA textures: bilinear, with one level.
#define LUX_SKY_TABLES_BINDING 112
#endif

// Those of inputs.glsl.
#define LUX_SKY_IMAGE_BINDING 113
#define LUX_SKY_CUBE_BINDING 114
#define LUX_SKY_ALBEDO_BINDING 115
#define LUX_SKY_HARMONICS_BINDING 116

// The first nine real spherical harmonics, at a unit vector.
LUX_INLINE float lux_harmonic(int index, vec3 at) {
  if (index == 0) return 0.28209479f;
  if (index < 4) return 0.48860251f * at[index % 3];
  if (index == 6) return 0.31539157f * (3.0f * at.z * at.z - 1.0f);
  if (index == 8) return 0.54627422f * (at.x * at.x - at.y * at.y);
  return 1.09254843f * (index == 4 ? at.x * at.y : index == 5 ? at.y * at.z : at.x * at.z);
}

const int LUX_MAX_SKY_SOURCES = 8;

// A small, bright part of the sky, which is taken out of the colour of the maps. Their alpha holds what was taken.
struct LuxSkySource {
  vec3 direction;  // Unit.
  float variance;  // Of its light about that direction, in square radians along each axis.
  vec3 color;      // Its channels add up to 1.
  float lux;       // Of all three together.
};

// The texture of maps.
struct LuxSkyAtlas {
  vec4 sharp;  // The place of the sharp map.
  vec2 texel;  // One over the texture's size.
  int finest;  // The last blurred level, which is even. The next is the sharp map.
  int padding;
};

struct LuxSky {
  LuxSkyAtlas atlas;
  LuxSkySource sources[LUX_MAX_SKY_SOURCES];
  vec3 padding;
  int source_count;
};

// All maps are equirectangular, and share one texture. A place is left, top, width and height in texels, and a border
// of one texel lies around it.
const vec4 LUX_SKY_DIFFUSE_PLACE = vec4(68.0f, 1.0f, 128.0f, 64.0f);

// Even levels lie below each other, and odd ones to their right. A blur's deviation is at least 1.2 texels.
LUX_INLINE vec4 lux_sky_level_place(int level, int finest) {
  int odd = level & 1;
  int rows = (4 + 2 * odd) << (level >> 1);
  float height = float(rows < 32 ? 32 : rows);
  return vec4(float(1 + odd * (2 + (8 << (finest >> 1)))), height + float(34 * (level >> 1)), 2.0f * height, height);
}

// The texture of tables is the same for every sky. From the top, it holds:
// - the directional albedo at f0 = 1 and at f0 = 0, by the square roots of n.v and of the roughness;
// - a row for each pair of taps of the light that Fresnel's term keeps from the diffuse lobe, by the same root of n.v;
// - a block for each row of the highlight's taps, and one of the pairs' distances from the plane of incidence.
const int LUX_ALBEDO_NODES = 64;
const int LUX_WITHHELD_PAIRS = 2;
const int LUX_FIRST_TAP_LINE = LUX_ALBEDO_NODES + LUX_WITHHELD_PAIRS;
const int LUX_SKY_TABLE_LINES = LUX_FIRST_TAP_LINE + (LUX_TAP_ROWS + 1) * LUX_TAP_ROUGHNESSES;

#endif
