#include "luxprobe/scene/tangents.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/matrix.hpp>
#include <numeric>

namespace lux {
namespace {

// For each vertex, the one that stands for all with its position, normal and place in the texture.
std::vector<std::uint32_t> welded(const Mesh& mesh, const TextureMap& map) {
  std::vector<std::array<float, 8>> keys;
  for (const auto& [position, normal, tangent] : mesh.vertices) {
    const glm::vec2 uv = texture_place(mesh, map, static_cast<std::uint32_t>(keys.size()));
    keys.push_back({position.x, position.y, position.z, normal.x, normal.y, normal.z, uv.x, uv.y});
  }
  std::vector<std::uint32_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
  std::vector<std::uint32_t> leaders(keys.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    leaders[order[i]] = i > 0 && keys[order[i]] == keys[order[i - 1]] ? leaders[order[i - 1]] : order[i];
  }
  return leaders;
}

struct TangentSum {
  Vec3 tangent{0, 0, 0};
  bool right_handed = false;
  bool left_handed = false;
};

}  // namespace

glm::dmat2x3 texture_axes(const glm::dmat2x3& edges, const glm::dmat2& uv_edges) {
  if (determinant(uv_edges) == 0) return glm::dmat2x3(0);
  const glm::dmat2x3 per_uv = edges * inverse(uv_edges);
  return {per_uv[0], -per_uv[1]};
}

void add_tangents(Mesh& mesh, const TextureMap& map) {
  const std::vector<std::uint32_t> leaders = welded(mesh, map);
  std::vector<TangentSum> sums(mesh.vertices.size());
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const auto index = [&](std::size_t step) { return mesh.indices[corner - corner % 3 + (corner + step) % 3]; };
    const Vertex& vertex = mesh.vertices[index(0)];
    const auto edge = [&](std::size_t step) {
      return Vec3(mesh.vertices[index(step)].position) - Vec3(vertex.position);
    };
    const auto uv_edge = [&](std::size_t step) {
      return texture_place(mesh, map, index(step)) - texture_place(mesh, map, index(0));
    };
    const glm::dmat2x3 axes = texture_axes({edge(1), edge(2)}, {uv_edge(1), uv_edge(2)});
    const Vec3 normal = vertex.normal;
    const Vec3 bitangent = cross(normal, axes[0]);
    if (length(bitangent) == 0) continue;

    TangentSum& sum = sums[leaders[index(0)]];
    sum.tangent +=
        normalize(cross(bitangent, normal)) * std::atan2(length(cross(edge(1), edge(2))), dot(edge(1), edge(2)));
    (dot(bitangent, axes[1]) < 0 ? sum.left_handed : sum.right_handed) = true;
  }
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const TangentSum& sum = sums[leaders[i]];
    const bool agreed = sum.left_handed != sum.right_handed && length(sum.tangent) > 0;
    mesh.vertices[i].tangent = agreed ? glm::vec4(normalize(sum.tangent), sum.left_handed ? -1 : 1) : glm::vec4(0);
  }
}

}  // namespace lux
