// What a node says of the mesh that it shows.
#pragma once

#include <cstddef>
#include <glm/mat4x4.hpp>
#include <vector>

#include "luxprobe/gltf/document.h"

namespace lux::gltf {

// The node's own, or else its mesh's, or else zeros: one for each morph target.
std::vector<double> morph_weights(const Field& root, const Field& node);

// How many copies EXT_mesh_gpu_instancing asks for, from the accessors' counts alone; 1 without it.
std::size_t instance_count(const Document& document, const Field& node);

// From each copy to the node.
std::vector<glm::dmat4> instance_transforms(const Document& document, const Field& node);

}  // namespace lux::gltf
