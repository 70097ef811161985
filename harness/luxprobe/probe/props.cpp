#include "luxprobe/probe/props.h"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "luxprobe/lights/units.h"

namespace lux {

Light placed(Light light, const Vec3& position, Model model) {
  light.position = position;
  light.model = model;
  return light;
}

Material mirror_metal(double roughness) { return {.metallic = 1, .roughness = roughness}; }

Scene wall_lit_by(const Light& light, double metres_per_pixel, const Material& material) {
  const Vec3 middle = Vec3(8.5, -4.5, 0) * metres_per_pixel;
  Camera camera{.target = middle};
  const double height = camera.height * metres_per_pixel;
  camera.position = middle + Vec3(0, 0, height);
  camera.orthographic_height = height;
  camera.near_metres = height / 2;
  camera.far_metres = height * 2;
  // The corners fall on the corners of pixels, so no driver's sub-pixel rounding moves the wall.
  static const auto square = quad_mesh(1, 1);  // One mesh for all, by which a source knows a view that it has seen.
  const Mat4 transform = glm::scale(placed_at(middle), {camera.width * metres_per_pixel, height, 1});
  return {{{square, transform, material}}, {light}, camera};
}

Scene ball_lit_by(const Light& light, double radius, const Material& material) {
  const Camera camera{.position = Vec3(0.7, 0.9, 4) * radius,
                      .target = Vec3(0.25, -0.05, 0) * radius,
                      .vertical_fov_degrees = 31,
                      .near_metres = radius,
                      .far_metres = 10 * radius};
  static const auto ball = sphere_mesh(1);
  return {{{ball, glm::scale(Mat4(1), Vec3(radius)), material}}, {light}, camera};
}

VisiblePoint hit_on_ball(const Ray& ray, const Vec3& centre, double radius) {
  const Vec3 origin = ray.origin - centre;
  const double to_closest = -glm::dot(origin, ray.direction);
  const double miss = glm::length(origin + to_closest * ray.direction);
  if (miss > 0.98 * radius) return {};
  const Vec3 offset = origin + (to_closest - std::sqrt(radius * radius - miss * miss)) * ray.direction;
  return {.position = centre + offset, .normal = offset / radius, .object = 0};
}

std::vector<std::size_t> row_through(const Frame& frame, const Vec3& point) {
  const auto width = static_cast<std::size_t>(frame.width);
  const std::size_t row = frame.pixel_at(point) / width;
  std::vector<std::size_t> pixels = frame.judged();
  std::erase_if(pixels, [&](std::size_t pixel) { return pixel / width != row; });
  return pixels;
}

double luminance_at(const Frame& frame, const Values& values, const Vec3& point) {
  return luminance(values[frame.pixel_at(point)]);
}

}  // namespace lux
