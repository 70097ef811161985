#pragma once

#include "luxprobe/gltf/gltf.h"
#include "luxprobe/gltf/hierarchy.h"

namespace lux::gltf {

// The camera that `node` holds, in world space.
NamedCamera read_camera(const Field& root, const Node& node);

}  // namespace lux::gltf
