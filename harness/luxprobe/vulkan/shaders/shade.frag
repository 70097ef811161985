#version 450
#extension GL_GOOGLE_include_directive : require

#include "shade_core.glsl"
#include "shade_fragment.glsl"
