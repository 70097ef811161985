#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "luxprobe/gltf/document.h"
#include "luxprobe/scene/material_maps.h"

namespace lux::gltf {

// Decodes each image at most once for each encoding.
class TextureReader {
 public:
  TextureReader(const Document& document, std::set<std::string>& left_out) : document_(document), left_out_(left_out) {}

  // From a material's reference to a texture. None if its image is of a kind that is left out.
  std::optional<TextureMap> map(const Field& info, MapRole role, MaterialTexture::Encoding encoding);

  // Fills in those maps' textures, on every core. Until then only the images' headers have been read.
  void decode();

 private:
  struct Pending {
    std::string_view bytes;
    std::string name;
    MaterialTexture::Encoding encoding;
    std::shared_ptr<MaterialTexture> texture;
  };

  std::shared_ptr<const MaterialTexture> texture(std::size_t image, MaterialTexture::Encoding encoding);

  const Document& document_;
  std::set<std::string>& left_out_;
  std::map<std::pair<std::size_t, MaterialTexture::Encoding>, std::shared_ptr<const MaterialTexture>> textures_;
  std::vector<Pending> pending_;
  std::size_t texels_ = 0;
};

}  // namespace lux::gltf
