#include "luxprobe/gltf/meshes.h"

#include <algorithm>
#include <compare>
#include <map>
#include <memory>
#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/gltf/hierarchy.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/gltf/materials.h"
#include "luxprobe/gltf/mesh_nodes.h"
#include "luxprobe/gltf/primitive.h"
#include "luxprobe/gltf/skins.h"
#include "luxprobe/scene/tangents.h"

namespace lux::gltf {
namespace {

constexpr std::string_view variants_extension = "KHR_materials_variants";

// All that decides the vertices of a node's mesh.
struct Shape {
  std::size_t mesh = 0;
  std::optional<std::size_t> skin;
  std::vector<double> morph_weights;

  auto operator<=>(const Shape&) const = default;
};

Shape shape_of(const Field& root, const Field& node) {
  return {node["mesh"].whole(), node["skin"].index(), morph_weights(root, node)};
}

std::vector<Field> primitives_of(const Field& root, std::size_t mesh) {
  return root["meshes"].item(mesh)["primitives"].items();
}

// From counts alone, so that a scene that is too large is refused before any of it is read.
void require_within_limits(const Document& document, std::span<const MeshNode> nodes) {
  struct Size {
    double primitives = 0;  // Doubles, since a product of hostile counts can overflow an integer.
    double triangles = 0;
  };
  std::map<std::size_t, Size> meshes;
  Size total;
  double morph_targets = 0;
  double morphed_triangles = 0;
  for (const MeshNode& node : nodes) {
    const auto [entry, is_new] = meshes.try_emplace(node.json["mesh"].whole());
    Size& mesh = entry->second;
    for (const Field& primitive : is_new ? primitives_of(document.root(), entry->first) : std::vector<Field>()) {
      ++mesh.primitives;
      mesh.triangles += static_cast<double>(triangle_count(document, primitive));
    }
    const auto copies = static_cast<double>(std::max<std::size_t>(instance_count(document, node.json), 1));
    total.primitives += copies * std::max(mesh.primitives, 1.0);
    total.triangles += copies * mesh.triangles;
    if (total.triangles > max_triangles) fail("it shows more triangles than the limit of {}", max_triangles);
    if (total.primitives > max_primitives) fail("it shows more primitives than the limit of {}", max_primitives);

    const std::vector<double> weights = morph_weights(document.root(), node.json);
    morph_targets += static_cast<double>(weights.size()) * mesh.primitives;
    if (morph_targets > max_morph_targets) fail("it shows more morph targets than the limit of {}", max_morph_targets);
    morphed_triangles += static_cast<double>(std::ssize(weights) - std::ranges::count(weights, 0.0)) * mesh.triangles;
    if (morphed_triangles > max_morphed_triangles) {
      fail("its triangles times their morph targets in use are past the limit of {}", max_morphed_triangles);
    }
  }
}

std::optional<std::size_t> material_of(const Field& primitive, std::optional<std::size_t> variant) {
  for (const Field& mapping : primitive.extension(variants_extension)["mappings"].items()) {
    if (std::ranges::count(mapping["variants"].items(), variant, &Field::index) > 0) return mapping["material"].whole();
  }
  return primitive["material"].index();
}

class MeshReader {
 public:
  MeshReader(const Document& document, std::optional<std::size_t> variant, std::set<std::string>& left_out)
      : document_(document), variant_(variant), left_out_(left_out), materials_(document, left_out) {}

  void add(const MeshNode& node) {
    const std::vector<Part>& parts = parts_of(shape_of(document_.root(), node.json));
    for (const Mat4& instance : instance_transforms(document_, node.json)) {
      for (const auto& [object, is_skinned] : parts) {
        // Only its joints place a skinned mesh.
        objects_.emplace_back(object).transform = is_skinned ? instance * object.transform : node.world * instance;
      }
    }
  }

  std::vector<Object> finish() && {
    materials_.decode_textures();
    return std::move(objects_);
  }

 private:
  struct Part {
    Object object;
    bool is_skinned = false;
  };

  const std::vector<Part>& parts_of(const Shape& shape) {
    const auto [entry, is_new] = parts_.try_emplace(shape);
    if (!is_new) return entry->second;
    for (const Field& primitive : primitives_of(document_.root(), shape.mesh)) {
      if (is_points_or_lines(primitive)) left_out_.insert("points and lines");
      if (triangle_count(document_, primitive) == 0) continue;
      Part part{materials_.object_with(material_of(primitive, variant_))};
      Pose pose{shape.morph_weights};
      if (shape.skin && primitive["attributes"]["JOINTS_0"]) {
        const PosedSkin& skin = posed_skin(*shape.skin);
        pose.joints = skin.joints;
        part.object.transform = skin.to_world;
        part.is_skinned = true;
      }
      part.object.mesh = std::make_shared<Mesh>(read_mesh(primitive, pose, part.object));
      if (!part.object.mesh->indices.empty()) entry->second.push_back(std::move(part));
    }
    return entry->second;
  }

  Mesh read_mesh(const Field& primitive, const Pose& pose, const Object& object) {
    const TextureMap* guide = object.maps->tangent_guide();
    const bool makes_tangents = !primitive["attributes"]["TANGENT"] && (guide || object.material.anisotropy > 0);
    const TextureMap tangents_follow = guide != nullptr ? *guide : TextureMap{};
    std::vector<std::size_t> uv_sets;
    for (const TextureMap& map : object.maps->maps) uv_sets.push_back(map.uv_set);
    if (makes_tangents) uv_sets.push_back(tangents_follow.uv_set);

    Mesh mesh = read_primitive(document_, primitive, pose, uv_sets);
    if (std::ranges::any_of(uv_sets, [&](std::size_t set) { return mesh.uv_sets[set].empty(); })) {
      left_out_.insert("textures and anisotropy on meshes without texture coordinates");
    }
    if (makes_tangents) add_tangents(mesh, tangents_follow);
    return mesh;
  }

  const PosedSkin& posed_skin(std::size_t index) {
    if (skins_.empty()) node_worlds_ = world_matrices(document_.root());
    const auto [entry, is_new] = skins_.try_emplace(index);
    if (is_new) entry->second = pose_skin(document_, document_.root()["skins"].item(index), node_worlds_);
    return entry->second;
  }

  const Document& document_;
  std::optional<std::size_t> variant_;
  std::set<std::string>& left_out_;
  MaterialReader materials_;
  std::vector<Mat4> node_worlds_;
  std::map<std::size_t, PosedSkin> skins_;
  std::map<Shape, std::vector<Part>> parts_;
  std::vector<Object> objects_;
};

}  // namespace

std::vector<Object> read_objects(const Document& document, std::span<const MeshNode> nodes,
                                 const std::optional<std::string>& variant, std::set<std::string>& left_out) {
  require_within_limits(document, nodes);
  const Field variants = document.root().extension(variants_extension)["variants"];
  MeshReader reader(document, variant ? std::optional(variants.find(*variant, "variant")) : std::nullopt, left_out);
  for (const MeshNode& node : nodes) reader.add(node);
  return std::move(reader).finish();
}

}  // namespace lux::gltf
