#include "luxprobe/gltf/meshes.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/gltf/materials.h"
#include "luxprobe/scene/tangents.h"

namespace lux::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

std::optional<std::size_t> attribute_of(const Primitive& primitive, const std::string& name) {
  const auto found = primitive.attributes.find(name);
  return found == primitive.attributes.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found->second));
}

std::size_t triangle_count(const Payload& payload, const Primitive& primitive) {
  const std::optional<std::size_t> positions = attribute_of(primitive, "POSITION");
  if (!positions || primitive.mode < Primitive::Mode::triangles) return 0;
  const std::size_t corners = payload.shape(primitive.indices.value_or(*positions)).count;
  return primitive.mode == Primitive::Mode::triangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

Indices counting_to(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0U);
  return indices;
}

Indices as_triangles(Indices corners, Primitive::Mode mode) {
  if (mode == Primitive::Mode::triangles) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  Indices triangles;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == Primitive::Mode::triangle_fan) {
      triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
    } else {
      triangles.insert(triangles.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
  }
  return triangles;
}

// From the accessors' counts alone, so that a scene that is too large is refused before any of it is read.
void require_within_limits(const Payload& payload, std::span<const MeshInstance> instances) {
  std::map<std::size_t, std::size_t> uses;
  for (const MeshInstance& instance : instances) ++uses[instance.mesh];
  std::size_t triangles = 0;
  std::size_t objects = 0;
  for (const auto& [mesh, count] : uses) {
    for (const Primitive& primitive : payload.primitives(mesh)) {
      triangles += count * triangle_count(payload, primitive);
      objects += count;
      if (triangles > max_triangles) fail("it shows more triangles than the limit of {}", max_triangles);
      if (objects > max_primitives) fail("it shows more primitives than the limit of {}", max_primitives);
    }
  }
}

class MeshReader {
 public:
  MeshReader(const Document& document, MaterialReader& materials, std::set<std::string>& left_out)
      : document_(document), left_out_(left_out), materials_(materials) {}

  const std::vector<Object>& objects_of(std::size_t mesh) {
    const auto [entry, is_new] = objects_.try_emplace(mesh);
    if (!is_new) return entry->second;
    const Field list = document_.root()["meshes"].item(mesh)["primitives"];
    std::size_t index = 0;
    for (const Primitive& primitive : document_.payload().primitives(mesh)) {
      const Field json = list.item(index++);
      if (primitive.mode < Primitive::Mode::triangles) left_out_.insert("points and lines");
      if (primitive.has_morph_targets) left_out_.insert("morph targets (drawn in the base shape)");
      if (triangle_count(document_.payload(), primitive) == 0) continue;
      Object& object = entry->second.emplace_back(materials_.object_with(primitive.material));
      object.mesh = std::make_shared<Mesh>(read(primitive, json, object));
    }
    return entry->second;
  }

 private:
  Mesh read(const Primitive& primitive, const Field& json, const Object& object) {
    const Payload& payload = document_.payload();
    const std::size_t count = payload.shape(*attribute_of(primitive, "POSITION")).count;
    Mesh mesh;
    mesh.indices =
        as_triangles(primitive.indices ? payload.indices(*primitive.indices) : counting_to(count), primitive.mode);
    if (const std::size_t largest = std::ranges::max(mesh.indices); largest >= count) {
      json.refuse(fmt::format("has the vertex index {}, which is out of range of its {} vertices", largest, count));
    }

    // Many small primitives may index one large list of vertices. Each then keeps only its own corners.
    const Indices kept = count <= mesh.indices.size() ? counting_to(count)
                                                      : std::exchange(mesh.indices, counting_to(mesh.indices.size()));

    const auto gather = [&](const std::string& name, std::size_t fewest, std::size_t most) {
      std::vector<glm::vec4> gathered;
      const std::optional<std::size_t> accessor = attribute_of(primitive, name);
      if (!accessor) return gathered;
      const AccessorShape shape = payload.shape(*accessor);
      if (shape.count < count || shape.components < fewest || shape.components > most) {
        json["attributes"][name].refuse(fmt::format("has {} elements of {} numbers, but must have {} of {}",
                                                    shape.count, shape.components, count, most));
      }
      const std::vector<float>& values = floats(*accessor);
      gathered.resize(kept.size(), glm::vec4(1));
      for (std::size_t i = 0; i < kept.size(); ++i) {
        std::copy_n(&values[kept[i] * shape.components], shape.components, &gathered[i].x);
      }
      return gathered;
    };

    const std::vector<glm::vec4> positions = gather("POSITION", 3, 3);
    const std::vector<glm::vec4> normals = gather("NORMAL", 3, 3);
    const std::vector<glm::vec4> tangents = gather("TANGENT", 4, 4);
    mesh.vertices.reserve(kept.size());
    for (std::size_t i = 0; i < kept.size(); ++i) {
      mesh.vertices.push_back({positions[i], normals.empty() ? glm::vec4(0) : normals[i],
                               normals.empty() || tangents.empty() ? glm::vec4(0) : tangents[i]});
    }
    mesh.colors = gather("COLOR_0", 3, 4);

    const auto read_uvs = [&](const TextureMap& map) {
      mesh.uv_sets.resize(std::max(mesh.uv_sets.size(), map.uv_set + 1));
      if (!mesh.uv_sets[map.uv_set].empty()) return;
      const std::vector<glm::vec4> uvs = gather(fmt::format("TEXCOORD_{}", map.uv_set), 2, 2);
      mesh.uv_sets[map.uv_set].assign(uvs.begin(), uvs.end());
      if (uvs.empty()) left_out_.insert("textures and anisotropy on meshes without texture coordinates");
    };
    std::ranges::for_each(object.maps->maps, read_uvs);
    const TextureMap* guide = object.maps->tangent_guide();
    if (tangents.empty() && (guide != nullptr || object.material.anisotropy > 0)) {
      const TextureMap map = guide != nullptr ? *guide : TextureMap{};
      read_uvs(map);
      add_tangents(mesh, map);
    }
    return mesh;
  }

  const std::vector<float>& floats(std::size_t accessor) {
    const auto [entry, is_new] = floats_.try_emplace(accessor);
    if (is_new) entry->second = document_.payload().floats(accessor);
    return entry->second;
  }

  const Document& document_;
  std::set<std::string>& left_out_;
  MaterialReader& materials_;
  std::map<std::size_t, std::vector<Object>> objects_;
  std::map<std::size_t, std::vector<float>> floats_;
};

}  // namespace

std::vector<Object> read_objects(const Document& document, std::span<const MeshInstance> instances,
                                 std::set<std::string>& left_out) {
  require_within_limits(document.payload(), instances);
  MaterialReader materials(document, left_out);
  MeshReader reader(document, materials, left_out);
  std::vector<Object> objects;
  for (const MeshInstance& instance : instances) {
    for (const Object& object : reader.objects_of(instance.mesh)) {
      objects.emplace_back(object).transform = instance.transform;
    }
  }
  materials.decode_textures();
  return objects;
}

}  // namespace lux::gltf
