// The shade loop over our own core.

#include "shade_layout.glsl"

#include "luxprobe/lighting.glsl"

#define lux_shade lux_evaluate
#include "shade_loop.glsl"
