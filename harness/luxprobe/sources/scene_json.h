// A frame's scene as JSON, in the two forms that are exported.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {

// Everything spelled out, with its conventions, for an engine that has no glTF loader or does not trust it.
nlohmann::ordered_json plain_scene(const Shot& shot);

// Null if a light has a type that glTF lacks. What glTF cannot say of the others is in each light's `extras`.
nlohmann::ordered_json gltf_scene(const Shot& shot);

}  // namespace lux::exchange
