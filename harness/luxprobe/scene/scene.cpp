#include "luxprobe/scene/scene.h"

#include "luxprobe/lights/reflectance.h"

namespace lux {

Mat4 placed_at(const Vec3& position, const Vec3& facing, const Vec3& right) {
  const Vec3 z = glm::normalize(facing);
  const Vec3 y = glm::normalize(glm::cross(z, right));
  return {{glm::cross(y, z), 0}, {y, 0}, {z, 0}, {position, 1}};
}

glm::dmat3 normal_matrix(const glm::dmat3& axes) {
  const glm::dmat3 cofactors(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  return dot(axes[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

Vec2 texture_place(const Mesh& mesh, const TextureMap& map, std::uint32_t vertex) {
  const bool has_uvs = map.uv_set < mesh.uv_sets.size() && !mesh.uv_sets[map.uv_set].empty();
  return map.uv_transform * Vec3(has_uvs ? Vec2(mesh.uv_sets[map.uv_set][vertex]) : Vec2(0), 1);
}

Surface surface_at(const Scene& scene, const VisiblePoint& point) {
  return surface_at(scene.camera, point, scene.objects[static_cast<std::size_t>(point.object)].material);
}

Surface surface_at(const Camera& camera, const VisiblePoint& point, const Material& material) {
  return {.position = point.position,
          .normal = point.normal,
          .view = view_from(camera, point.position),
          .roughness = material.roughness,
          .f0 = glm::mix(dielectric_f0(material), material.base_color, material.metallic),
          .tangent = point.tangent};
}

}  // namespace lux
