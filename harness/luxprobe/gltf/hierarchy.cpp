#include "luxprobe/gltf/hierarchy.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/gltf/limits.h"

namespace lux::gltf {
namespace {

struct LocalTransform {
  glm::dmat4 matrix{1};
  std::optional<glm::dmat3> rotation;
};

// Z keeps its direction and Y its side of Z, so a mirror is taken to be along X.
std::optional<glm::dmat3> rotation_within(const glm::dmat3& axes) {
  // The volume that the unit axes span: how small the scales are has no bearing on whether there is a rotation.
  constexpr double flat = 1e-9;
  const double scales = length(axes[0]) * length(axes[1]) * length(axes[2]);
  if (std::abs(determinant(axes)) <= flat * scales) return std::nullopt;
  const Vec3 z = normalize(axes[2]);
  const Vec3 x = normalize(cross(axes[1], z));
  return glm::dmat3(x, cross(z, x), z);
}

LocalTransform local_transform(const Field& node) {
  if (const Field field = node["matrix"]) {
    const std::vector<double> numbers = field.numbers(std::vector<double>(16));
    glm::dmat4 matrix;
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers[static_cast<std::size_t>(i)];
    const bool has_parts = node["translation"] || node["rotation"] || node["scale"];
    if (!has_parts) return {matrix, rotation_within(glm::dmat3(matrix))};
    if (matrix != glm::dmat4(1)) node.refuse("has both a matrix and a translation, rotation or scale, or animates one");
  }

  const std::vector<double> xyzw = node["rotation"].numbers({0, 0, 0, 1});
  const glm::dmat3 rotation = rotation_of({xyzw[0], xyzw[1], xyzw[2], xyzw[3]}, node["rotation"]);
  return {composed(node["translation"].triple({0, 0, 0}), rotation, node["scale"].triple({1, 1, 1})), rotation};
}

Placement place(const Field& node, std::size_t index, const Placement& parent) {
  const LocalTransform local = local_transform(node);
  return {.world = parent.world * local.matrix,
          .rotation = parent.rotation * local.rotation.value_or(glm::dmat3(1)),
          .singular_matrix = local.rotation ? parent.singular_matrix : index,
          .visible = node.extension("KHR_node_visibility")["visible"].flag(true) && parent.visible};
}

std::vector<std::size_t> indices_in(const Field& list) {
  std::vector<std::size_t> indices;
  for (const Field& item : list.items()) indices.push_back(item.whole());
  return indices;
}

// Refuses nodes that do not form trees.
std::vector<std::optional<std::size_t>> parents_of(const Field& nodes) {
  std::vector<std::optional<std::size_t>> parents(nodes.size());
  for (std::size_t node = 0; node < parents.size(); ++node) {
    for (const std::size_t child : indices_in(nodes.item(node)["children"])) {
      if (parents[child]) {
        fail(
            "node {} is a child of both node {} and node {}, which makes a cycle or a shared branch; glTF allows "
            "neither",
            child, *parents[child], node);
      }
      parents[child] = node;
    }
  }

  // Climb from each node until a root or an earlier climb is met. Meeting this climb itself is a cycle.
  std::vector<std::optional<std::size_t>> climbed_from(parents.size());
  for (std::size_t start = 0; start < parents.size(); ++start) {
    std::optional<std::size_t> node = start;
    for (; node && !climbed_from[*node]; node = parents[*node]) climbed_from[*node] = start;
    if (node && climbed_from[*node] == start) fail("node {} is its own ancestor: the nodes form a cycle", *node);
  }
  return parents;
}

void walk(const Field& nodes, const std::vector<std::size_t>& roots, const std::function<void(const Node&)>& visit) {
  struct Level {
    Placement parent;
    std::vector<std::size_t> children;
    std::size_t visited = 0;
  };
  std::vector<Level> levels{{.children = roots}};
  while (!levels.empty()) {
    Level& level = levels.back();
    if (level.visited == level.children.size()) {
      levels.pop_back();
      continue;
    }
    const std::size_t index = level.children[level.visited++];
    if (levels.size() > max_depth) fail("node {} is past the limit of {} on the depth of nodes", index, max_depth);
    const Field json = nodes.item(index);
    const Node node{json, index, place(json, index, level.parent)};
    visit(node);
    levels.push_back({node.placement, indices_in(json["children"])});
  }
}

}  // namespace

glm::dmat3 rotation_of(const glm::dvec4& xyzw, const Field& source) {
  if (length(xyzw) == 0) source.refuse("is zero, but must be a unit quaternion");
  return mat3_cast(normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z)));
}

glm::dmat4 composed(const Vec3& translation, const glm::dmat3& rotation, const Vec3& scale) {
  return {{rotation[0] * scale.x, 0}, {rotation[1] * scale.y, 0}, {rotation[2] * scale.z, 0}, {translation, 1}};
}

Vec3 Placement::facing(const Vec3& local_axis) const {
  if (singular_matrix) fail("/nodes/{}/matrix is singular, so what it holds faces no way", *singular_matrix);
  return rotation * local_axis + Vec3(0);  // Adding zero turns -0 into 0.
}

glm::dmat3 Placement::world_axes() const {
  if (length(Vec3(world[2])) == 0) return {facing({1, 0, 0}), facing({0, 1, 0}), facing({0, 0, 1})};
  const Vec3 z = normalize(Vec3(world[2]));
  // If Y has been flattened onto Z, or away, any X will do.
  const Vec3 any = std::abs(z.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, 1);
  return rotation_within(glm::dmat3(cross(Vec3(world[1]), z), Vec3(world[1]), z))
      .value_or(*rotation_within({cross(any, z), any, z}));
}

double Placement::largest_scale() const {
  return std::max({length(Vec3(world[0])), length(Vec3(world[1])), length(Vec3(world[2]))});
}

std::string Node::name(const Field& held) const {
  for (const std::string_view name : {json["name"].text(""), held["name"].text("")}) {
    if (!name.empty()) return std::string(name);
  }
  return fmt::format("node{}", index);
}

void for_each_node(const Field& root, const std::function<void(const Node&)>& visit) {
  const Field nodes = root["nodes"];
  const std::vector<std::size_t> roots = indices_in(root["scenes"].item(root["scene"].whole(0))["nodes"]);
  const std::vector<std::optional<std::size_t>> parents = parents_of(nodes);
  std::vector<bool> listed(parents.size());
  for (const std::size_t root : roots) {
    if (parents[root]) fail("node {} is both a root of the scene and a child of node {}", root, *parents[root]);
    if (listed[root]) fail("node {} is in the scene twice", root);
    listed[root] = true;
  }
  walk(nodes, roots, visit);
}

std::vector<glm::dmat4> world_matrices(const Field& root) {
  const std::vector<std::optional<std::size_t>> parents = parents_of(root["nodes"]);
  std::vector<std::size_t> roots;
  for (std::size_t node = 0; node < parents.size(); ++node) {
    if (!parents[node]) roots.push_back(node);
  }
  std::vector<glm::dmat4> worlds(parents.size());
  walk(root["nodes"], roots, [&](const Node& node) { worlds[node.index] = node.placement.world; });
  return worlds;
}

}  // namespace lux::gltf
