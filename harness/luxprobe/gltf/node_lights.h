// KHR_lights_punctual, EXT_lights_area and EXT_lights_ies.
#pragma once

#include <vector>

#include "luxprobe/gltf/document.h"
#include "luxprobe/gltf/gltf.h"
#include "luxprobe/gltf/hierarchy.h"

namespace lux::gltf {

// Appends the lights that `node` holds, in world space.
void add_lights(const Document& document, const Node& node, std::vector<NamedLight>& lights);

}  // namespace lux::gltf
