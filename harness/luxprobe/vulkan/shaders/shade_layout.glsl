// What the host and the shade pass agree on; C++ includes this file too. A user's SPIR-V follows the same layout.
#ifndef LUXPROBE_SHADE_LAYOUT_GLSL
#define LUXPROBE_SHADE_LAYOUT_GLSL

// All in set 0, and numbered out of the way of a user's own resources.
#define LUX_SHARED_LIGHTS_BINDING 100
#define LUX_LIGHTS_BINDING 101
#define LUX_SURFACES_BINDING 102
#define LUX_RESULTS_BINDING 103
#define LUX_PARAMETERS_BINDING 104

#define LUX_COMPUTE_GROUP_SIZE 64
#define LUX_MAX_PASS_LIGHTS 32

// Pixel (x, y) shades surface i = min(y * row_length + x, surface_count - 1), with the light_count lights that start
// at first_light + i * light_stride. Where that stride is 0, a uniform block holds the same lights, from its start.
struct LuxPass {
  int row_length;
  int surface_count;
  int first_light;
  int light_count;
  int light_stride;
};

#endif
