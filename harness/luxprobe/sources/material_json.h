// An object's material as JSON, in the two forms that are exported. Unless the shot is of whole materials, it is one
// under which the picture is the wanted lobe and nothing else.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {

nlohmann::ordered_json plain_material(const Shot& shot, const Material& material);
nlohmann::ordered_json gltf_material(const Shot& shot, const Material& material);

}  // namespace lux::exchange
