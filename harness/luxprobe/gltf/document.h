// A .gltf or .glb file, parsed and validated. Everything is read straight from its JSON, since an animation may point
// at any number there.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "luxprobe/base/files.h"
#include "luxprobe/gltf/accessors.h"
#include "luxprobe/gltf/buffers.h"
#include "luxprobe/gltf/field.h"

namespace lux::gltf {

class Document {
 public:
  // `bytes` are those of `file`.
  Document(std::string bytes, const Path& file, bool allow_outside_files);
  ~Document();
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Field root() const { return Field(*json_); }
  const Buffers& buffers() const { return *buffers_; }
  const Accessors& accessors() const { return *accessors_; }

  // Sets the property at a JSON pointer. The file may have left the property out, but not the item of a list that it
  // belongs to.
  void set(const std::string& pointer, std::span<const double> values);
  void set(const std::string& pointer, double value);
  void set(const std::string& pointer, bool value);

 private:
  nlohmann::json& property(const std::string& pointer);

  std::string bytes_;  // Kept only for the binary chunk of a .glb file.
  std::unique_ptr<nlohmann::json> json_;
  std::unique_ptr<Buffers> buffers_;
  std::unique_ptr<Accessors> accessors_;
};

}  // namespace lux::gltf
