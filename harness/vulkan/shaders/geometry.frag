#version 450

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec3 world_tangent;
layout(location = 3) flat in int object;

layout(location = 0) out vec4 position_and_object;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 tangent;

void main() {
  position_and_object = vec4(world_position, float(object));
  normal = vec4(normalize(world_normal), 0.0);
  tangent = vec4(normalize(world_tangent), 0.0);
}
