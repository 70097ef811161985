#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "luxprobe/gltf/document.h"
#include "luxprobe/scene/scene.h"

namespace lux::gltf {

// Reads each material, and decodes each image, at most once.
class MaterialReader {
 public:
  MaterialReader(const Document& document, std::set<std::string>& left_out)
      : document_(document), left_out_(left_out) {}

  // An object that has the material, or glTF's default one, and as yet no mesh.
  const Object& object_with(std::optional<std::size_t> material);

  // Fills in those objects' textures, on every core. Until then only the images' headers have been read.
  void decode_textures();

 private:
  struct PendingTexture {
    std::size_t image;
    MaterialTexture::Encoding encoding;
    std::shared_ptr<MaterialTexture> texture;
  };

  Object read(const Field& json);
  std::vector<TextureMap> read_maps(const Field& json, bool unlit);
  std::shared_ptr<const MaterialTexture> texture(std::size_t image, MaterialTexture::Encoding encoding);

  const Document& document_;
  std::set<std::string>& left_out_;
  std::map<std::optional<std::size_t>, Object> objects_;
  std::map<std::pair<std::size_t, MaterialTexture::Encoding>, std::shared_ptr<const MaterialTexture>> textures_;
  std::vector<PendingTexture> pending_;
  std::size_t texels_ = 0;
};

}  // namespace lux::gltf
