#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "luxprobe/gltf/document.h"
#include "luxprobe/gltf/textures.h"
#include "luxprobe/scene/scene.h"

namespace lux::gltf {

// Reads each material at most once.
class MaterialReader {
 public:
  MaterialReader(const Document& document, std::set<std::string>& left_out)
      : document_(document), left_out_(left_out), textures_(document, left_out) {}

  // An object that has the material, or glTF's default one, and as yet no mesh.
  const Object& object_with(std::optional<std::size_t> material);

  // Until then, those objects' textures are blank.
  void decode_textures() { textures_.decode(); }

 private:
  Object read(const Field& json);
  std::vector<TextureMap> read_maps(const Field& json, bool unlit, bool glossy);

  const Document& document_;
  std::set<std::string>& left_out_;
  TextureReader textures_;
  std::map<std::optional<std::size_t>, Object> objects_;
};

}  // namespace lux::gltf
