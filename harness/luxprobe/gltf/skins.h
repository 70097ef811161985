// Linear blend skinning.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

#include "luxprobe/gltf/document.h"
#include "luxprobe/model/mesh.h"

namespace lux::gltf {

struct PosedSkin {
  // Vertices are floats, so they are skinned to a space about the first joint and not to the world.
  glm::dmat4 to_world{1};
  std::vector<glm::dmat4> joints;  // From the bind pose to that space.
};

// `node_worlds` has the world matrix of every node.
PosedSkin pose_skin(const Document& document, const Field& skin, std::span<const glm::dmat4> node_worlds);

// Four joints for each vertex, and their weights.
struct Influences {
  std::vector<glm::vec4> joints;
  std::vector<glm::vec4> weights;
};

// There is at least one set of influences. `primitive` is named if one of them is of no joint.
void apply_skin(Mesh& mesh, std::span<const Influences> sets, std::span<const glm::dmat4> joints,
                const Field& primitive);

}  // namespace lux::gltf
