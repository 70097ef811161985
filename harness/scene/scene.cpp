#include "luxprobe/scene/scene.h"

namespace lux {

Mat4 placed_at(const Vec3& position, const Vec3& facing, const Vec3& right) {
  const Vec3 z = glm::normalize(facing);
  const Vec3 y = glm::normalize(glm::cross(z, right));
  return {{glm::cross(y, z), 0}, {y, 0}, {z, 0}, {position, 1}};
}

Surface surface_at(const Scene& scene, const VisiblePoint& point) {
  const Material& material = scene.objects[static_cast<std::size_t>(point.object)].material;
  const double reflectance = (material.ior - 1) / (material.ior + 1);
  const Rgb dielectric_f0 = material.f0.value_or(Rgb(reflectance * reflectance));
  return {.position = point.position,
          .normal = point.normal,
          .view = view_from(scene.camera, point.position),
          .roughness = material.roughness,
          .f0 = glm::mix(dielectric_f0, material.base_color, material.metallic),
          .tangent = point.tangent};
}

}  // namespace lux
