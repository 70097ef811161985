// The texture that luxprobe/shadows.glsl reads.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "luxprobe/model/occluders.h"

namespace lux {

// Whole rows of an RGBA32F texture that is LUX_SHADOW_TREE_WIDTH wide. It holds a record for each light, whose
// LuxLight::record must be its index here, and then one tree for each distinct set of occluders, as shadows/tree.glsl
// lays out. A tree is built once, and kept as long as its occluders are. Throws std::invalid_argument past the 4096
// rows that every device allows, which hold over three million triangles.
std::vector<glm::vec4> shadow_trees(std::span<const Light> lights);

}  // namespace lux
