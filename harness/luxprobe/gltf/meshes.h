#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/gltf/document.h"
#include "luxprobe/scene/scene.h"

namespace lux::gltf {

struct MeshInstance {
  std::size_t mesh = 0;
  Mat4 transform{1};
};

// One object for each primitive of each instance; instances of one mesh share its vertices.
std::vector<Object> read_objects(const Document& document, std::span<const MeshInstance> instances,
                                 std::set<std::string>& left_out);

}  // namespace lux::gltf
