#version 450
#extension GL_GOOGLE_include_directive : require

#define LUX_PEELED
#include "geometry_hit.glsl"
