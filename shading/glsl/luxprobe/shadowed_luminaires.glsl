// shadows.glsl for lights with an image or a profile. Include this in its place; it reads what both extensions read.
#ifndef LUXPROBE_SHADOWED_LUMINAIRES_GLSL
#define LUXPROBE_SHADOWED_LUMINAIRES_GLSL

#include "luxprobe/luminaires.glsl"

#define LUX_OPEN_LIGHT lux_luminaire
#define LUX_EMITTER_TEXEL lux_emitter_texel
#include "luxprobe/shadows.glsl"

#endif
