#version 450
#extension GL_GOOGLE_include_directive : require

#include "geometry_hit.glsl"

layout(set = 0, binding = LUX_MASK_BINDING) uniform sampler2D mask;

layout(location = 2) in vec3 uv_and_alpha;

void main() {
  // An alpha that equals the cutoff is kept, and interpolating it may round it down.
  const float rounding = 1e-6;
  if (textureLod(mask, uv_and_alpha.xy, 0.0).r * uv_and_alpha.z < draw.alpha_cutoff - rounding) discard;
  record_hit();
}
