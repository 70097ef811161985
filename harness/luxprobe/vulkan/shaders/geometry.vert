#version 450
#extension GL_GOOGLE_include_directive : require

#include "geometry_corner.glsl"

void main() { place_corner(); }
