// Where the nodes of a scene are.
#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>

#include "luxprobe/gltf/field.h"

namespace lux::gltf {

// What a node inherits from those above it, with its own part added.
struct Placement {
  glm::dmat4 world{1};
  glm::dmat3 rotation{1};                      // The product of the rotations alone: no scale turns a light round.
  std::optional<std::size_t> singular_matrix;  // The node, this or one above it, whose matrix has no rotation.
  bool visible = true;

  Vec3 position() const { return world[3]; }
  // Where a local axis points. Refuses a singular matrix.
  Vec3 facing(const Vec3& local_axis) const;
  // The longest of the world matrix's three axes.
  double largest_scale() const;
};

struct Node {
  Field json;
  std::size_t index = 0;
  Placement placement;

  // The node's own name, or else that of what it holds, or else one made from its index.
  std::string name(const Field& held) const;
};

// Visits the nodes of the default scene, hidden ones too, each before its children. Refuses a file whose nodes do not
// form trees.
void for_each_node(const Field& root, const std::function<void(const Node&)>& visit);

}  // namespace lux::gltf
