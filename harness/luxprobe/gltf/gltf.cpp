#include "luxprobe/gltf/gltf.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/gltf/animation.h"
#include "luxprobe/gltf/cameras.h"
#include "luxprobe/gltf/document.h"
#include "luxprobe/gltf/hierarchy.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/gltf/meshes.h"
#include "luxprobe/gltf/node_lights.h"
#include "luxprobe/gltf/validation.h"

namespace lux::gltf {
namespace {

Contents read_contents(Document& document, const Options& options) {
  const Field root = document.root();
  Contents contents;
  for (const std::string& extension : ignored_extensions(root)) contents.left_out.insert(extension);
  if (root["scenes"].size() == 0 && root["nodes"].size() > 0) {
    contents.left_out.insert("every node (the file has no /scenes to put them in)");
  }
  if (options.seconds || options.animation) {
    apply_animations(document, options.seconds.value_or(0), options.animation, contents.left_out);
  }

  std::vector<MeshNode> meshes;
  for_each_node(root, [&](const Node& node) {
    if (node.placement.visible) add_lights(document, node, contents.lights);
    if (options.lights_only) return;
    if (node.json["camera"]) contents.cameras.push_back(read_camera(root, node));  // Hiding does not affect a camera.
    if (node.placement.visible && node.json["mesh"]) meshes.push_back({node.json, node.placement.world});
  });
  std::ranges::sort(contents.cameras, {}, [](const NamedCamera& each) { return std::tie(each.index, each.name); });
  contents.objects = read_objects(document, meshes, options.variant, contents.left_out);
  return contents;
}

}  // namespace

Contents load(const Path& file, const Options& options) { return load(file, read_file(file, max_file_bytes), options); }

Contents load(const Path& file, std::string bytes, const Options& options) {
  try {
    Document document(std::move(bytes), file, options.allow_outside_files);
    return read_contents(document, options);
  } catch (const std::runtime_error& error) {
    fail("{}: {}", file.string(), error.what());
  }
}

}  // namespace lux::gltf
