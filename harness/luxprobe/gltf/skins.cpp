#include "luxprobe/gltf/skins.h"

#include <fmt/core.h>

#include <cstddef>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "luxprobe/scene/scene.h"

namespace lux::gltf {
namespace {

// The weights are scaled to a sum of 1, which quantising and compressing them does not keep.
Mat4 blended_joints(std::size_t vertex, std::span<const Influences> sets, std::span<const Mat4> joints,
                    const Field& primitive) {
  Mat4 sum(0);
  double total = 0;
  for (const Influences& set : sets) {
    for (int i = 0; i < 4; ++i) {
      const double weight = set.weights[vertex][i];
      const double joint = set.joints[vertex][i];
      if (weight <= 0) continue;
      if (!(joint >= 0 && joint < static_cast<double>(joints.size()))) {
        primitive.refuse(fmt::format("has the joint {}, which is out of range of its skin's {}", joint, joints.size()));
      }
      sum += weight * joints[static_cast<std::size_t>(joint)];
      total += weight;
    }
  }
  return total > 0 ? sum / total : joints.front();
}

Vec3 unit_or_zero(const Vec3& vector) { return dot(vector, vector) > 0 ? normalize(vector) : Vec3(0); }

}  // namespace

PosedSkin pose_skin(const Document& document, const Field& skin, std::span<const Mat4> node_worlds) {
  PosedSkin posed;
  for (const Field& joint : skin["joints"].items()) posed.joints.push_back(node_worlds[joint.whole()]);
  if (posed.joints.empty()) skin.refuse("has no joints");
  posed.to_world[3] = posed.joints.front()[3];
  for (Mat4& joint : posed.joints) joint[3] -= glm::dvec4(Vec3(posed.to_world[3]), 0);

  if (const Field index = skin["inverseBindMatrices"]) {
    const Numbers& unbind = with_shape(document.accessors().numbers(index), index, posed.joints.size(), 16, 16);
    for (std::size_t i = 0; i < posed.joints.size(); ++i) posed.joints[i] *= Mat4(glm::make_mat4(unbind[i]));
  }
  return posed;
}

void apply_skin(Mesh& mesh, std::span<const Influences> sets, std::span<const Mat4> joints, const Field& primitive) {
  std::vector<int> handedness;
  for (Vertex& vertex : mesh.vertices) {
    const Mat4 matrix = blended_joints(handedness.size(), sets, joints, primitive);
    const glm::dmat3 axes(matrix);
    const int sign = handedness.emplace_back(determinant(axes) < 0 ? -1 : 1);
    vertex.position = matrix * glm::dvec4(vertex.position, 1);
    vertex.normal = unit_or_zero(normal_matrix(axes) * Vec3(vertex.normal));
    vertex.tangent = glm::dvec4(unit_or_zero(axes * Vec3(vertex.tangent)), sign * double{vertex.tangent.w});
  }
  // Joints that mirror a triangle reverse its winding, as a node that mirrors it does.
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::span corners = std::span(mesh.indices).subspan(first, 3);
    if (handedness[corners[0]] + handedness[corners[1]] + handedness[corners[2]] < 0) std::swap(corners[1], corners[2]);
  }
}

}  // namespace lux::gltf
