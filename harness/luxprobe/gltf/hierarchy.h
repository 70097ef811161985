// Where the nodes of a scene are.
#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "luxprobe/gltf/field.h"

namespace lux::gltf {

// Of a quaternion of any length but zero, which is refused by the name of `source`.
glm::dmat3 rotation_of(const glm::dvec4& xyzw, const Field& source);

// Scales, then turns, then moves.
glm::dmat4 composed(const Vec3& translation, const glm::dmat3& rotation, const Vec3& scale);

// What a node inherits from those above it, with its own part added.
struct Placement {
  glm::dmat4 world{1};
  glm::dmat3 rotation{1};                      // The product of the rotations alone.
  std::optional<std::size_t> singular_matrix;  // The node, this or one above it, whose matrix has no rotation.
  bool visible = true;

  Vec3 position() const { return world[3]; }
  // Where the rotations alone point a local axis. Refuses a singular matrix.
  Vec3 facing(const Vec3& local_axis) const;
  // The rotation whose Z is the world matrix's, and whose Y is on the same side of that. Where a scale of zero has left
  // no Z, the rotations alone decide.
  glm::dmat3 world_axes() const;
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

// Of every node, in the scene or not.
std::vector<glm::dmat4> world_matrices(const Field& root);

}  // namespace lux::gltf
