#include "luxprobe/gltf/validation.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/gltf/meshopt.h"

namespace lux::gltf {
namespace {

constexpr auto supported_extensions = std::to_array<std::string_view>({
    "EXT_lights_area",
    "EXT_lights_ies",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",  // Each texture that needs it is left out by name.
    "KHR_texture_transform",
});

struct Reference {
  std::string_view index;
  std::string_view list;
};

constexpr auto references = std::to_array<Reference>({
    {"scene", "scenes"},
    {"scenes/#/nodes/#", "nodes"},
    {"nodes/#/children/#", "nodes"},
    {"nodes/#/mesh", "meshes"},
    {"nodes/#/skin", "skins"},
    {"nodes/#/extensions/EXT_mesh_gpu_instancing/attributes/*", "accessors"},
    {"skins/#/joints/#", "nodes"},
    {"skins/#/inverseBindMatrices", "accessors"},
    {"nodes/#/camera", "cameras"},
    {"nodes/#/extensions/KHR_lights_punctual/light", "extensions/KHR_lights_punctual/lights"},
    {"nodes/#/extensions/EXT_lights_area/light", "extensions/EXT_lights_area/lights"},
    {"nodes/#/extensions/EXT_lights_ies/light", "extensions/EXT_lights_ies/lights"},
    {"extensions/EXT_lights_ies/lights/#/bufferView", "bufferViews"},
    {"meshes/#/primitives/#/attributes/*", "accessors"},
    {"meshes/#/primitives/#/indices", "accessors"},
    {"meshes/#/primitives/#/material", "materials"},
    {"meshes/#/primitives/#/targets/#/*", "accessors"},
    {"meshes/#/primitives/#/extensions/KHR_draco_mesh_compression/bufferView", "bufferViews"},
    {"meshes/#/primitives/#/extensions/KHR_materials_variants/mappings/#/material", "materials"},
    {"meshes/#/primitives/#/extensions/KHR_materials_variants/mappings/#/variants/#",
     "extensions/KHR_materials_variants/variants"},
    {"accessors/#/bufferView", "bufferViews"},
    {"accessors/#/sparse/indices/bufferView", "bufferViews"},
    {"accessors/#/sparse/values/bufferView", "bufferViews"},
    {"bufferViews/#/buffer", "buffers"},
    {"bufferViews/#/extensions/EXT_meshopt_compression/buffer", "buffers"},
    {"materials/#/pbrMetallicRoughness/baseColorTexture/index", "textures"},
    {"materials/#/pbrMetallicRoughness/metallicRoughnessTexture/index", "textures"},
    {"materials/#/normalTexture/index", "textures"},
    {"materials/#/emissiveTexture/index", "textures"},
    {"textures/#/source", "images"},
    {"textures/#/extensions/EXT_texture_webp/source", "images"},
    {"textures/#/sampler", "samplers"},
    {"images/#/bufferView", "bufferViews"},
    {"animations/#/channels/#/target/node", "nodes"},
    {"animations/#/samplers/#/input", "accessors"},
    {"animations/#/samplers/#/output", "accessors"},
});

bool is_supported(std::string_view extension) { return std::ranges::count(supported_extensions, extension) > 0; }

void check_version_and_extensions(const Field& root) {
  const Field version = root["asset"]["version"];
  if (!version) fail("not a glTF file: it has no /asset/version");
  if (!version.text().starts_with("2.")) {
    version.refuse(fmt::format("is {:.20}; export the scene as glTF 2.0", version.text()));
  }
  for (const Field& extension : root["extensionsRequired"].items()) {
    if (!is_supported(extension.text())) {
      fail("it requires the extension {}, which is not supported; export the scene without it",
           printable(extension.text()));
    }
  }
}

void check_reference(const Field& root, const Reference& reference) {
  std::size_t size = 0;
  for_each_match(root, reference.list, [&](const Field& list) { size = list.size(); });
  for_each_match(root, reference.index, [&](const Field& index) {
    if (index.whole() < size) return;
    index.refuse(fmt::format("is {}, which is out of range: /{} has {}", index.whole(), reference.list, size));
  });
}

void check_buffers(const Field& root) {
  std::size_t total = 0;
  for (const Field& buffer : root["buffers"].items()) {
    const Field length = buffer["byteLength"];
    total += length.whole();
    if (length.whole() > max_file_bytes || total > max_total_bytes) {
      length.refuse(fmt::format("is past the limit of 2 GiB a buffer and {} GiB in all", max_total_bytes >> 30));
    }
  }
  const auto check_range = [&](const Field& range) {
    const std::size_t end = range["byteOffset"].whole(0) + range["byteLength"].whole();
    const std::size_t size = root["buffers"].item(range["buffer"].whole())["byteLength"].whole();
    if (end > size) range.refuse(fmt::format("is out of range: it ends at byte {} of a buffer of {}", end, size));
  };
  std::size_t decoded = 0;  // Views may overlap, so the buffers' sizes do not bound this.
  for (const Field& view : root["bufferViews"].items()) {
    check_range(view);
    if (!view.extension(meshopt_extension)) continue;
    check_range(view.extension(meshopt_extension));
    decoded += view["byteLength"].whole();
    if (decoded > max_total_bytes) {
      view.refuse(fmt::format("takes the compressed views past the limit of {} GiB", max_total_bytes >> 30));
    }
  }
}

}  // namespace

void validate(const Field& root) {
  check_version_and_extensions(root);
  if (const std::size_t nodes = root["nodes"].size(); nodes > max_nodes) {
    fail("it has {} nodes, and the limit is {}", nodes, max_nodes);
  }
  for (const Reference& reference : references) check_reference(root, reference);
  for_each_match(root, "meshes/#/primitives/#", [](const Field& primitive) {
    if (!primitive["attributes"]) primitive.refuse("has no attributes");
  });
  check_buffers(root);
}

std::vector<std::string> ignored_extensions(const Field& root) {
  std::vector<std::string> ignored;
  for (const Field& extension : root["extensionsUsed"].items()) {
    if (!is_supported(extension.text())) ignored.emplace_back(extension.text());
  }
  // Files that were edited by hand or by a script do not always declare what they use.
  for (const std::string_view pattern : {"extensions", "nodes/#/extensions", "meshes/#/primitives/#/extensions",
                                         "materials/#/extensions", "textures/#/extensions"}) {
    for_each_match(root, pattern, [&](const Field& extensions) {
      std::ranges::remove_copy_if(extensions.keys(), std::back_inserter(ignored), is_supported);
    });
  }
  return ignored;
}

void for_each_match(const Field& from, std::string_view pattern, const std::function<void(const Field&)>& visit) {
  if (!from) return;
  if (pattern.empty()) return visit(from);
  const std::string_view step = pattern.substr(0, pattern.find('/'));
  const std::string_view rest = pattern.substr(std::min(step.size() + 1, pattern.size()));
  if (step == "#") {
    for (std::size_t index = 0; index < from.size(); ++index) {
      const Field item = from.item(index);
      if (!item) item.refuse("is null");
      for_each_match(item, rest, visit);
    }
  } else if (step == "*") {
    for (const std::string& key : from.keys()) for_each_match(from[key], rest, visit);
  } else {
    for_each_match(from[step], rest, visit);
  }
}

}  // namespace lux::gltf
