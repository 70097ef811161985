// What the geometry pass's two fragment shaders share.

#include "geometry_layout.glsl"

layout(push_constant) uniform Constants { Draw draw; };

layout(location = 0) flat in int triangle;
layout(location = 1) in vec2 weights;

layout(location = 0) out vec4 hit;

void record_hit() { hit = vec4(float(draw.index), float(triangle), weights); }
