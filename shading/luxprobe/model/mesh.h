// Triangle meshes, and the few shapes that probes are built from.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <vector>

#include "luxprobe/model/vectors.h"

namespace lux {

struct Vertex {
  glm::vec3 position{0, 0, 0};
  glm::vec3 normal{0, 0, 1};      // Zero takes each triangle's own.
  glm::vec4 tangent{1, 0, 0, 1};  // w is the sign of the bitangent. Zero follows the texture.
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  // Three a triangle, anticlockwise from the front.

  // Each list is empty, or has an entry for every vertex.
  std::vector<glm::vec4> colors;  // Linear, with alpha. They tint the base colour.
  std::vector<std::vector<glm::vec2>> uv_sets;
};

// Each is centred on the origin. The quad and the disk lie in the XY plane and face +Z.
std::shared_ptr<const Mesh> quad_mesh(double width, double height);
std::shared_ptr<const Mesh> box_mesh(const Vec3& size);
std::shared_ptr<const Mesh> sphere_mesh(double radius);
std::shared_ptr<const Mesh> disk_mesh(double radius);
// Along X. `length` lies between the centres of the round ends.
std::shared_ptr<const Mesh> capsule_mesh(double length, double radius);

}  // namespace lux
