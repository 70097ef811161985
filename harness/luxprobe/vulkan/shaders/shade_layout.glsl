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
#define LUX_MAX_PASS_LIGHTS 128  // They fill the 16 KiB of a uniform block that Vulkan guarantees.

// Specialisation constants, likewise numbered out of the way. A type or model that the lights do not share is
// LUX_MIXED.
#define LUX_TYPE_CONSTANT 2000
#define LUX_MODEL_CONSTANT 2001
#define LUX_LOBE_CONSTANT 2002
#define LUX_MATERIAL_CONSTANT 2003   // 0 for none, 1 for any material, 2 for one without layers.
#define LUX_UNBLENDED_CONSTANT 2004  // 1 where no surface is nearly isotropic.
#define LUX_MIXED (-1)

// Diffuse and specular leave at locations 0 and 1, or from here on in a shader that may have other uses for those.
#define LUX_SPARE_OUTPUT 30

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
