// What the geometry pass's fragment shaders share.

#include "geometry_layout.glsl"

layout(push_constant) uniform Constants { Draw draw; };

layout(location = 0) flat in int triangle;
layout(location = 1) in vec2 weights;

layout(location = 0) out vec4 hit;

#ifdef LUX_MASKED
layout(set = 0, binding = LUX_MASK_BINDING) uniform sampler2D mask;

layout(location = 2) in vec3 uv_and_alpha;

bool is_in_a_hole() {
  // An alpha that equals the cutoff is kept, and interpolating it may round it down.
  const float rounding = 1e-6;
  return textureLod(mask, uv_and_alpha.xy, 0.0).r * uv_and_alpha.z < draw.alpha_cutoff - rounding;
}
#endif

#ifdef LUX_PEELED
layout(set = 0, binding = LUX_SLABS_BINDING, std430) readonly buffer Slabs { Slab slabs[]; };

layout(location = 1) out vec4 depth;

// The depth test keeps the first of equal depths, so the order of drawing must break ties here too.
bool is_in_slab() {
  Slab slab = slabs[int(gl_FragCoord.y) * draw.row_length + int(gl_FragCoord.x)];
  if (gl_FragCoord.z < slab.far_depth) return false;
  if (gl_FragCoord.z != slab.near_depth) return gl_FragCoord.z < slab.near_depth;
  return draw.index != slab.near_draw ? draw.index > slab.near_draw : triangle > slab.near_triangle;
}
#endif

void main() {
#ifdef LUX_PEELED
  if (!is_in_slab()) discard;
  gl_FragDepth = gl_FragCoord.z;  // So that the depth that is tested is the very one that is recorded.
  depth = vec4(gl_FragCoord.z);
#endif
#ifdef LUX_MASKED
  if (is_in_a_hole()) discard;
#endif
  hit = vec4(float(draw.index), float(triangle), weights);
}
