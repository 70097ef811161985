// An object's material as JSON, in the two forms that are exported. Unless the shot is of whole materials, it is one
// under which the picture is the wanted lobe and nothing else.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {

// Whether these forms say all that there is to say of the object's whole material.
bool can_export_material(const Object& object);

nlohmann::ordered_json plain_material(const Shot& shot, const Material& material);
nlohmann::ordered_json gltf_material(const Shot& shot, const Material& material);

}  // namespace lux::exchange
