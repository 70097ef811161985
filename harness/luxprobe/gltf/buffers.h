// The bytes behind a file's buffers, buffer views, images and photometric profiles.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/gltf/field.h"
#include "luxprobe/gltf/resources.h"
#include "luxprobe/model/profile.h"

namespace lux::gltf {

class Buffers {
 public:
  // Reads every URI. `binary_chunk` is that of a .glb file, and must outlive this, as must the JSON.
  Buffers(Field root, std::string_view binary_chunk, Resources resources);

  // A compressed view is decoded when it is first asked for.
  std::string_view view(std::size_t index) const;
  // Still encoded, as a PNG or the like.
  std::string_view image(std::size_t index) const;
  // Of EXT_lights_ies. It is parsed when it is first asked for.
  std::shared_ptr<const Profile> profile(std::size_t index) const;

 private:
  // What the `buffer`, `byteOffset` and `byteLength` of `json` point at.
  std::string_view range(const Field& json) const;

  Field root_;
  std::string_view binary_chunk_;
  std::vector<std::string> buffers_;  // Empty where there is no URI.
  std::vector<std::string> images_;   // Likewise.
  struct ProfileFile {
    std::string name;
    std::string text;  // Empty where there is no URI.
    std::shared_ptr<const Profile> parsed;
  };
  mutable std::vector<ProfileFile> profiles_;
  mutable std::map<std::size_t, std::string> decoded_views_;
};

}  // namespace lux::gltf
