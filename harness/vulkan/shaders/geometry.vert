#version 450
#extension GL_GOOGLE_include_directive : require

#include "geometry_layout.glsl"

layout(set = 0, binding = 0, std430) readonly buffer Placements { Placement placements[]; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec3 world_tangent;
layout(location = 3) flat out int object;

void main() {
  object = gl_InstanceIndex;
  Placement placement = placements[object];
  world_position = (placement.to_world * vec4(position, 1.0)).xyz;
  world_normal = mat3(placement.normal_to_world) * normal;
  world_tangent = mat3(placement.to_world) * tangent.xyz;
  gl_Position = placement.to_clip * vec4(position, 1.0);
}
