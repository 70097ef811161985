// One primitive of a mesh, as triangles.
#pragma once

#include <cstddef>
#include <glm/mat4x4.hpp>
#include <span>

#include "luxprobe/gltf/document.h"
#include "luxprobe/model/mesh.h"

namespace lux::gltf {

// What bends a mesh out of the shape that the file stores.
struct Pose {
  std::span<const double> morph_weights;
  std::span<const glm::dmat4> joints;  // Each takes a vertex from the bind pose. Empty without a skin.
};

bool is_points_or_lines(const Field& primitive);

// From the accessors' counts alone. Points and lines have none.
std::size_t triangle_count(const Document& document, const Field& primitive);

// Decompressed, morphed and then skinned. Of `uv_sets`, it has those that the file does, and no others.
Mesh read_primitive(const Document& document, const Field& primitive, const Pose& pose,
                    std::span<const std::size_t> uv_sets);

}  // namespace lux::gltf
