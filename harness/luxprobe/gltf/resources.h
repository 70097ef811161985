// The files that a scene names.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "luxprobe/base/files.h"
#include "luxprobe/gltf/field.h"

namespace lux::gltf {

class Resources {
 public:
  Resources(const Path& scene_file, bool allow_outside_files);

  // The bytes of a data URI, or of the local file that `uri` names. Never touches the network.
  std::string read(const Field& uri);

  // The local file that `uri` names.
  Path locate(const Field& uri) const;

 private:
  Path folder_;  // With links resolved.
  bool allow_outside_files_;
  std::size_t bytes_read_ = 0;
};

}  // namespace lux::gltf
