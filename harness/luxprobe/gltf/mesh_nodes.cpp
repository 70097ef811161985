#include "luxprobe/gltf/mesh_nodes.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "luxprobe/gltf/hierarchy.h"

namespace lux::gltf {
namespace {

Field instance_attributes(const Field& node) { return node.extension("EXT_mesh_gpu_instancing")["attributes"]; }

}  // namespace

std::vector<double> morph_weights(const Field& root, const Field& node) {
  if (!node["mesh"]) return {};
  const Field mesh = root["meshes"].item(node["mesh"].whole());
  // Some exporters leave the targets out of a primitive that none of them moves.
  std::size_t targets = 0;
  for (const Field& primitive : mesh["primitives"].items()) targets = std::max(targets, primitive["targets"].size());
  if (targets == 0) return {};
  return (node["weights"] ? node : mesh)["weights"].numbers(std::vector<double>(targets));
}

std::size_t instance_count(const Document& document, const Field& node) {
  const Field attributes = instance_attributes(node);
  const std::vector<std::string> names = attributes.keys();
  if (names.empty()) return 1;
  const std::size_t count = document.accessors().count(attributes[names.front()]);
  for (const std::string& name : names) {
    if (const std::size_t other = document.accessors().count(attributes[name]); other != count) {
      attributes[name].refuse(fmt::format("has {} elements, but {:.40} has {}", other, names.front(), count));
    }
  }
  return count;
}

std::vector<glm::dmat4> instance_transforms(const Document& document, const Field& node) {
  if (!instance_attributes(node)) return {glm::dmat4(1)};
  const std::size_t count = instance_count(document, node);
  const auto read = [&](std::string_view name, std::size_t components, const glm::vec4& fallback) {
    std::vector vectors(count, fallback);
    if (const Field index = instance_attributes(node)[name]) {
      const Numbers& numbers = with_shape(document.accessors().numbers(index), index, count, components, components);
      for (std::size_t i = 0; i < count; ++i) std::copy_n(numbers[i], components, &vectors[i].x);
    }
    return vectors;
  };
  const std::vector<glm::vec4> translations = read("TRANSLATION", 3, glm::vec4(0));
  const std::vector<glm::vec4> rotations = read("ROTATION", 4, {0, 0, 0, 1});
  const std::vector<glm::vec4> scales = read("SCALE", 3, glm::vec4(1));

  const Field rotation_field = instance_attributes(node)["ROTATION"];
  std::vector<glm::dmat4> transforms;
  for (std::size_t i = 0; i < count; ++i) {
    transforms.push_back(composed(translations[i], rotation_of(rotations[i], rotation_field), scales[i]));
  }
  return transforms;
}

}  // namespace lux::gltf
