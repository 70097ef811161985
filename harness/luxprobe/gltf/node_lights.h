// KHR_lights_punctual and EXT_lights_area.
#pragma once

#include <vector>

#include "luxprobe/gltf/gltf.h"
#include "luxprobe/gltf/hierarchy.h"

namespace lux::gltf {

// Appends the lights that `node` holds, in world space.
void add_lights(const Field& root, const Node& node, std::vector<NamedLight>& lights);

}  // namespace lux::gltf
