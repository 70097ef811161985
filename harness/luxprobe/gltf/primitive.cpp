#include "luxprobe/gltf/primitive.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "luxprobe/gltf/draco.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/gltf/skins.h"

namespace lux::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;
using Vectors = std::vector<glm::vec4>;

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode mode_of(const Field& primitive) {
  const std::size_t mode = primitive["mode"].whole(static_cast<std::size_t>(Mode::triangles));
  if (mode > static_cast<std::size_t>(Mode::triangle_fan)) {
    primitive["mode"].refuse(fmt::format("is {}, which glTF does not define", mode));
  }
  return static_cast<Mode>(mode);
}

Indices counting_to(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0U);
  return indices;
}

Indices as_triangles(Indices corners, Mode mode) {
  if (mode == Mode::triangles) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  Indices triangles;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == Mode::triangle_fan) {
      triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
    } else {
      triangles.insert(triangles.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
  }
  return triangles;
}

class PrimitiveReader {
 public:
  PrimitiveReader(const Document& document, Field json, std::span<const double> morph_weights)
      : accessors_(document.accessors()), json_(std::move(json)), morph_weights_(morph_weights) {
    const bool compressed = static_cast<bool>(json_.extension(draco_extension));
    if (compressed) draco_ = decode_draco(document, json_, triangle_count(document, json_));
    count_ = stored("POSITION").count();
    const Field listed = json_["indices"];
    indices_ = compressed ? std::move(draco_.indices)
                          : as_triangles(listed ? accessors_.indices(listed) : counting_to(count_), mode_of(json_));
    const auto stray = std::ranges::find_if(indices_, [&](std::size_t index) { return index >= count_; });
    if (stray != indices_.end()) {
      json_.refuse(fmt::format("has the vertex index {}, which is out of range of its {} vertices", *stray, count_));
    }
    // Many small primitives may index one large list of vertices. Each then keeps only its own corners.
    kept_ = count_ <= indices_.size() ? counting_to(count_) : std::exchange(indices_, counting_to(indices_.size()));
  }

  Indices take_indices() { return std::move(indices_); }

  // One for each vertex, morphed, with 1 for the components that the file lacks. Empty if it lacks the attribute.
  Vectors attribute(const std::string& name, std::size_t fewest, std::size_t most) const {
    const Field index = json_["attributes"][name];
    if (!index) return {};
    const Numbers& base = with_shape(stored(name), index, count_, fewest, most);
    Vectors gathered(kept_.size(), glm::vec4(1));
    for (std::size_t i = 0; i < kept_.size(); ++i) std::copy_n(base[kept_[i]], base.components, &gathered[i].x);

    for (std::size_t target = 0; target < morph_weights_.size(); ++target) {
      const auto weight = static_cast<float>(morph_weights_[target]);
      if (weight == 0) continue;
      const Field moves = json_["targets"].item(target)[name];
      if (!moves) continue;
      // A tangent's handedness is never displaced, and a colour's alpha need not be.
      const Numbers& offsets =
          with_shape(accessors_.numbers(moves), moves, count_, std::min<std::size_t>(fewest, 3), most);
      for (std::size_t i = 0; i < kept_.size(); ++i) {
        glm::vec4 offset(0);
        std::copy_n(offsets[kept_[i]], offsets.components, &offset.x);
        gathered[i] += weight * offset;
      }
    }
    return gathered;
  }

  std::vector<Influences> influences() const {
    std::vector<Influences> sets;
    for (std::size_t set = 0; json_["attributes"][fmt::format("JOINTS_{}", set)]; ++set) {
      if (set == max_joint_sets) json_.refuse(fmt::format("is past the limit of {} sets of joints", max_joint_sets));
      sets.push_back({attribute(fmt::format("JOINTS_{}", set), 4, 4), attribute(fmt::format("WEIGHTS_{}", set), 4, 4)});
      if (sets.back().weights.empty()) json_.refuse(fmt::format("has JOINTS_{0}, but no WEIGHTS_{0}", set));
    }
    return sets;
  }

 private:
  const Numbers& stored(const std::string& name) const {
    const auto decoded = draco_.attributes.find(name);
    return decoded != draco_.attributes.end() ? decoded->second : accessors_.numbers(json_["attributes"][name]);
  }

  const Accessors& accessors_;
  Field json_;
  std::span<const double> morph_weights_;
  DracoMesh draco_;
  std::size_t count_ = 0;  // Of the file's vertices.
  Indices kept_;           // Those of them that the mesh has.
  Indices indices_;
};

}  // namespace

bool is_points_or_lines(const Field& primitive) { return mode_of(primitive) < Mode::triangles; }

std::size_t triangle_count(const Document& document, const Field& primitive) {
  const Field positions = primitive["attributes"]["POSITION"];
  if (!positions || is_points_or_lines(primitive)) return 0;
  const std::size_t corners = document.accessors().count(primitive["indices"] ? primitive["indices"] : positions);
  return mode_of(primitive) == Mode::triangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

Mesh read_primitive(const Document& document, const Field& primitive, const Pose& pose,
                    std::span<const std::size_t> uv_sets) {
  PrimitiveReader reader(document, primitive, pose.morph_weights);
  Mesh mesh{.indices = reader.take_indices()};
  const Vectors positions = reader.attribute("POSITION", 3, 3);
  const Vectors normals = reader.attribute("NORMAL", 3, 3);
  const Vectors tangents = normals.empty() ? Vectors() : reader.attribute("TANGENT", 4, 4);
  mesh.vertices.reserve(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    // A morph leaves a normal at any length, and the longer would outweigh the shorter across a triangle.
    const glm::vec3 normal = normals.empty() ? glm::vec3(0) : glm::vec3(normals[i]);
    mesh.vertices.push_back({positions[i], dot(normal, normal) > 0 ? normalize(normal) : normal,
                             tangents.empty() ? glm::vec4(0) : tangents[i]});
  }
  mesh.colors = reader.attribute("COLOR_0", 3, 4);
  for (glm::vec4& color : mesh.colors) color = clamp(color, 0.0F, 1.0F);
  for (const std::size_t set : uv_sets) {
    mesh.uv_sets.resize(std::max(mesh.uv_sets.size(), set + 1));
    if (!mesh.uv_sets[set].empty()) continue;
    const Vectors uvs = reader.attribute(fmt::format("TEXCOORD_{}", set), 2, 2);
    mesh.uv_sets[set].assign(uvs.begin(), uvs.end());
  }
  if (!pose.joints.empty()) apply_skin(mesh, reader.influences(), pose.joints, primitive);
  return mesh;
}

}  // namespace lux::gltf
