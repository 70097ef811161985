// A .gltf or .glb file, read and validated.
//
// tinygltf loads the bulk data. Nodes, lights, cameras and materials are read from the JSON instead, because an
// animation may point at any number in them, and because tinygltf takes a default in place of a malformed value.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "luxprobe/base/files.h"
#include "luxprobe/gltf/field.h"
#include "luxprobe/gltf/payload.h"

namespace lux::gltf {

class Document {
 public:
  // `bytes` are those of `file`.
  Document(std::string_view bytes, const Path& file, bool allow_outside_files);
  ~Document();
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Field root() const { return Field(*json_); }
  const Payload& payload() const { return *payload_; }

  // Sets the property at a JSON pointer: to a number if there is one value, else to a list. The file may have left the
  // property out, but not the item of a list that it belongs to.
  void set(const std::string& pointer, std::span<const double> values);
  void set(const std::string& pointer, bool value);

 private:
  nlohmann::json& property(const std::string& pointer);

  std::unique_ptr<nlohmann::json> json_;
  std::unique_ptr<Payload> payload_;
};

}  // namespace lux::gltf
