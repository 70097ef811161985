#version 450
#extension GL_GOOGLE_include_directive : require

#include "shade_core.glsl"

layout(local_size_x = LUX_COMPUTE_GROUP_SIZE) in;

// Every surface's diffuse, then every surface's specular.
layout(set = 0, binding = LUX_RESULTS_BINDING, std430) writeonly buffer Results { vec4 results[]; };

void main() {
  int index = int(gl_GlobalInvocationID.x);
  if (index >= lux_pass.surface_count) return;
  LuxLighting lighting = lux_shade_surface(index);
  results[index] = vec4(lighting.diffuse, 1.0);
  results[lux_pass.surface_count + index] = vec4(lighting.specular, 1.0);
}
