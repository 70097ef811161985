#include "luxprobe/scene/camera.h"

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace lux {
namespace {

double aspect(const Camera& camera) { return static_cast<double>(camera.width) / camera.height; }

}  // namespace

Mat4 view_matrix(const Camera& camera) { return glm::lookAtRH(camera.position, camera.target, camera.up); }

Mat4 projection_matrix(const Camera& camera) {
  if (!camera.orthographic_height) {
    return glm::perspectiveRH_NO(radians(camera.vertical_fov_degrees), aspect(camera), camera.near_metres,
                                 camera.far_metres);
  }
  const double top = *camera.orthographic_height / 2;
  const double right = top * aspect(camera);
  return glm::orthoRH_NO(-right, right, -top, top, camera.near_metres, camera.far_metres);
}

Ray camera_ray(const Camera& camera, const Vec2& pixel) {
  const Vec3 forward = glm::normalize(camera.target - camera.position);
  const Vec3 right = glm::normalize(glm::cross(forward, camera.up));
  const Vec3 up = glm::cross(right, forward);
  // In image heights, from the middle.
  const Vec3 offset = (right * (pixel.x - camera.width / 2.0) - up * (pixel.y - camera.height / 2.0)) /
                      static_cast<double>(camera.height);
  if (camera.orthographic_height) return {camera.position + offset * *camera.orthographic_height, forward};
  const double height_at_one_metre = 2 * std::tan(radians(camera.vertical_fov_degrees) / 2);
  return {camera.position, glm::normalize(forward + offset * height_at_one_metre)};
}

Vec2 project(const Camera& camera, const Vec3& point) {
  const glm::dvec4 clip = projection_matrix(camera) * view_matrix(camera) * glm::dvec4(point, 1);
  return {(1 + clip.x / clip.w) * camera.width / 2, (1 - clip.y / clip.w) * camera.height / 2};
}

Vec3 view_from(const Camera& camera, const Vec3& point) {
  return glm::normalize(camera.position - (camera.orthographic_height ? camera.target : point));
}

}  // namespace lux
