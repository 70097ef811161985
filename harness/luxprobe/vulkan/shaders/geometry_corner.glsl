// What the geometry pass's two vertex shaders share.

#include "geometry_layout.glsl"

layout(push_constant) uniform Constants { Draw draw; };

layout(location = 0) in vec3 position;

layout(location = 0) flat out int triangle;
layout(location = 1) out vec2 weights;

// No vertex is shared, so its number says which triangle it is in. gl_PrimitiveID would need an optional feature.
void place_corner() {
  triangle = gl_VertexIndex / 3;
  weights = vec2(equal(ivec2(gl_VertexIndex % 3), ivec2(1, 2)));
  gl_Position = draw.to_clip * vec4(position, 1.0);
}
