#pragma once

#include <string>
#include <string_view>

#include "luxprobe/gltf/field.h"

namespace lux::gltf {

inline constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";

// The bytes of a buffer view that has the extension.
std::string decode_meshopt(const Field& view, std::string_view compressed);

}  // namespace lux::gltf
