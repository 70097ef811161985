// What an environment reads. The host library's prepare_environment and environment_tables fill it.
#ifndef LUXPROBE_ENVIRONMENT_BINDINGS_GLSL
#define LUXPROBE_ENVIRONMENT_BINDINGS_GLSL

#include "luxprobe/environment/layout.glsl"

layout(set = LUX_SKY_SET, binding = LUX_SKY_BINDING, std140) uniform LuxSkyBlock { LuxSky lux_sky; };
layout(set = LUX_SKY_SET, binding = LUX_SKY_MAPS_BINDING) uniform sampler2D lux_sky_maps;
layout(set = LUX_SKY_SET, binding = LUX_SKY_TABLES_BINDING) uniform sampler2D lux_sky_tables;

#endif
