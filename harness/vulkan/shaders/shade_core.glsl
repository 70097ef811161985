// The shade loop over our own core.

#include "shade_layout.glsl"

#include "luxprobe/lighting.glsl"

// lavapipe moves nothing out of a loop by itself, and this part is a third of an emitter's cost.
LuxGloss prepared;
#define LUX_BEFORE_THE_LIGHTS(surface) prepared = lux_prepare(surface)

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return lux_evaluate_prepared(light, surface, prepared); }

#include "shade_loop.glsl"
