// Builds small glTF files for tests.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "luxprobe/gltf/gltf.h"
#include "luxprobe/testing/testing.h"

namespace lux::gltf {

class TestFile {
 public:
  // Each returns the index of what it adds. `rest` is further members, such as R"("normalized": true)".
  template <typename T>
  int view(const std::vector<T>& values, const std::string& rest = "") {
    binary_.resize((binary_.size() + 3) / 4 * 4);
    add(views_,
        fmt::format(R"("buffer": 0, "byteOffset": {}, "byteLength": {})", binary_.size(), values.size() * sizeof(T)),
        rest);
    binary_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    return view_count_++;
  }

  int accessor(const std::string& members, const std::string& rest = "") {
    add(accessors_, members, rest);
    return accessor_count_++;
  }

  template <typename T = float>
  int accessor(const std::vector<T>& values, std::size_t components, const std::string& rest = "") {
    const int type = std::is_floating_point_v<T> ? 5126
                     : sizeof(T) == 4            ? 5125
                                                 : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
    return accessor(fmt::format(R"("bufferView": {}, "componentType": {}, "count": {}, "type": "{}")", view(values),
                                type, values.size() / components,
                                components == 1    ? "SCALAR"
                                : components == 16 ? "MAT4"
                                                   : fmt::format("VEC{}", components)),
                    rest);
  }

  // Writes scene.gltf and its buffer. `members` are those of the root; the scene is node 0 unless they say otherwise.
  Path write(const std::string& members) const {
    if (!binary_.empty()) folder.write("data.bin", binary_);
    return folder.write("scene.gltf", json(members, R"(, "uri": "data.bin")"));
  }

  std::string glb(const std::string& members) const {
    const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    const auto chunk = [&](std::string type, std::string bytes, char padding) {
      bytes.resize((bytes.size() + 3) / 4 * 4, padding);
      type.resize(4);
      return word(bytes.size()) + type + bytes;
    };
    const std::string chunks = chunk("JSON", json(members, ""), ' ') + chunk("BIN", binary_, '\0');
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  Contents load(const std::string& members, const Options& options = {}) const {
    return gltf::load(write(members), options);
  }
  std::string error(const std::string& members, const Options& options = {}) const {
    return error_of([&] { load(members, options); });
  }

  ScratchDir folder;

 private:
  static void add(std::string& list, const std::string& members, const std::string& rest) {
    list += fmt::format("{}{{{}{}{}}}", list.empty() ? "" : ", ", members, rest.empty() ? "" : ", ", rest);
  }

  // Of two members with one name, the later counts.
  std::string json(const std::string& members, const std::string& uri) const {
    const std::string buffer = binary_.empty() ? "" : fmt::format(R"({{"byteLength": {}{}}})", binary_.size(), uri);
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{}}], )"
                       R"("buffers": [{}], "bufferViews": [{}], "accessors": [{}], {}}})",
                       buffer, views_, accessors_, members);
  }

  std::string binary_;
  std::string views_;
  std::string accessors_;
  int view_count_ = 0;
  int accessor_count_ = 0;
};

inline const std::vector<float> square{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

inline std::string mesh_scene(const std::string& primitive) {
  return R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{)" + primitive + "}]}]";
}
inline const std::string positions_only = R"("attributes": {"POSITION": 0})";

inline std::vector<glm::vec3> corners_of(const Object& object) {
  std::vector<glm::vec3> corners;
  for (const std::uint32_t index : object.mesh->indices) corners.push_back(object.mesh->vertices[index].position);
  return corners;
}

MATCHER_P3(is_at, x, y, z, "") { return distance(Vec3(arg), Vec3(x, y, z)) < 1e-6; }

}  // namespace lux::gltf
