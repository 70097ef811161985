#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/gltf/document.h"
#include "luxprobe/scene/scene.h"

namespace lux::gltf {

// A visible node that has a mesh.
struct MeshNode {
  Field json;
  Mat4 world{1};
};

// One object for each primitive of each copy that a node shows. Copies in one pose share their vertices. `variant` is
// the name or index of one of KHR_materials_variants.
std::vector<Object> read_objects(const Document& document, std::span<const MeshNode> nodes,
                                 const std::optional<std::string>& variant, std::set<std::string>& left_out);

}  // namespace lux::gltf
