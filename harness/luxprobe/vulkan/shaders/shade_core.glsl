// The shade loop over our own core.

#include "shade_layout.glsl"

layout(constant_id = LUX_UNBLENDED_CONSTANT) const int lux_pass_unblended = 0;
#define LUX_BLENDS_ANISOTROPY (lux_pass_unblended == 0)

#include "extension.glsl"

#include "luxprobe/lighting.glsl"

#ifdef LUX_EVALUATE
LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LUX_EVALUATE(light, surface); }
#else
// lavapipe moves nothing out of a loop by itself, and this part is a third of an emitter's cost. Other lights must skip
// it: the optimiser would share its work with their rare branches, which costs a point light 4% on NVIDIA.
LuxGloss prepared;
#define LUX_BEFORE_THE_LIGHTS(light, surface) \
  if (lux_is_emitter(light)) prepared = lux_prepare(surface)

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return lux_evaluate_prepared(light, surface, prepared); }
#endif

#include "shade_loop.glsl"
