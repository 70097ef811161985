// Triangle meshes, and the few shapes that probes are built from.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <vector>

#include "luxprobe/lights/vectors.h"

namespace lux {

struct Vertex {
  glm::vec3 position{0, 0, 0};
  glm::vec3 normal{0, 0, 1};
  glm::vec4 tangent{1, 0, 0, 1};  // w is the sign of the bitangent.
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  // Three a triangle, anticlockwise from the front.
};

// Each is centred on the origin. The quad lies in the XY plane and faces +Z.
std::shared_ptr<const Mesh> quad_mesh(double width, double height);
std::shared_ptr<const Mesh> box_mesh(const Vec3& size);
std::shared_ptr<const Mesh> sphere_mesh(double radius);

}  // namespace lux
