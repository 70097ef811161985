#version 450
#extension GL_GOOGLE_include_directive : require

#include "geometry_corner.glsl"

layout(location = 1) in vec3 corner_uv_and_alpha;

layout(location = 2) out vec3 uv_and_alpha;

void main() {
  place_corner();
  uv_and_alpha = corner_uv_and_alpha;
}
