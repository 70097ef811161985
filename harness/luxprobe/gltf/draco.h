#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/gltf/document.h"

namespace lux::gltf {

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

struct DracoMesh {
  std::vector<std::uint32_t> indices;         // Three a triangle.
  std::map<std::string, Numbers> attributes;  // By names such as "POSITION".
};

// Of a primitive that has the extension. One that holds more than `most_triangles` is refused undecoded.
DracoMesh decode_draco(const Document& document, const Field& primitive, std::size_t most_triangles);

}  // namespace lux::gltf
