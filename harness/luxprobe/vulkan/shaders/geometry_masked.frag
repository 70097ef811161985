#version 450
#extension GL_GOOGLE_include_directive : require

#define LUX_MASKED
#include "geometry_hit.glsl"
