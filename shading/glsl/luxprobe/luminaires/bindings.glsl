// What luminaires read. The host library makes the contents: see lights/luminaire_packing.h.
#ifndef LUXPROBE_LUMINAIRES_BINDINGS_GLSL
#define LUXPROBE_LUMINAIRES_BINDINGS_GLSL

#include "luxprobe/luminaires/types.glsl"

#ifndef LUX_LUMINAIRES_SET
#define LUX_LUMINAIRES_SET 0
#endif
#ifndef LUX_LUMINAIRES_BINDING
#define LUX_LUMINAIRES_BINDING 120  // And the next two.
#endif

layout(set = LUX_LUMINAIRES_SET, binding = LUX_LUMINAIRES_BINDING, std430) readonly buffer LuxLuminaireWords {
  int lux_luminaire_words[];
};
layout(set = LUX_LUMINAIRES_SET, binding = LUX_LUMINAIRES_BINDING + 1, std140) uniform LuxImageBlock {
  LuxImage lux_image;
};
// Trilinear, and clamped at its edges.
layout(set = LUX_LUMINAIRES_SET, binding = LUX_LUMINAIRES_BINDING + 2) uniform sampler2D lux_image_levels;

#endif
