// The physical model of emitters.
#ifndef LUXPROBE_PHYSICAL_GLSL
#define LUXPROBE_PHYSICAL_GLSL

#include "luxprobe/sampled.glsl"

// Colour and facing included; the range window is the caller's.
LuxLighting lux_physical_emitter(LuxLight light, LuxSurface surface) { return lux_sampled_emitter(light, surface); }

#endif
