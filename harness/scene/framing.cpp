#include "luxprobe/scene/framing.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "luxprobe/scene/box.h"

namespace lux {
namespace {

struct Outline {
  Box bounds;
  Vec3 facing{0, 0, 0};  // The sum of the triangles' normals, each as long as its area.
  double area = 0;
};

Outline outline_of(const Mesh& mesh) {
  Outline outline;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return Vec3(mesh.vertices[mesh.indices[first + i]].position); };
    for (std::size_t i = 0; i < 3; ++i) outline.bounds.add(corner(i));
    const Vec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
    outline.facing += normal;
    outline.area += length(normal);
  }
  return outline;
}

struct Subject {
  std::vector<Vec3> corners;
  Vec3 facing{0, 0, 0};  // The mean of the normals: of length 1 for a flat scene, and 0 for a closed one.
};

Subject subject_of(std::span<const Object> objects) {
  Subject subject;
  std::map<const Mesh*, Outline> outlines;
  double area = 0;
  for (const Object& object : objects) {
    const auto [entry, is_new] = outlines.try_emplace(object.mesh.get());
    if (is_new) entry->second = outline_of(*object.mesh);
    const Outline& outline = entry->second;
    if (outline.area == 0) continue;
    for (const Vec3& corner : outline.bounds.corners()) {
      subject.corners.emplace_back(object.transform * glm::dvec4(corner, 1));
    }
    const glm::dmat3 axes(object.transform);
    const Vec3 facing = normal_matrix(axes) * outline.facing;
    subject.facing += facing;
    area += std::max(length(facing), outline.area * std::pow(std::abs(determinant(axes)), 2.0 / 3));
  }
  if (area > 0) subject.facing /= area;
  return subject;
}

}  // namespace

Camera framing(std::span<const Object> objects, std::span<const Vec3> points, int width, int height) {
  Camera camera{.vertical_fov_degrees = 35, .width = width, .height = height};
  Subject subject = subject_of(objects);
  subject.corners.insert(subject.corners.end(), points.begin(), points.end());
  if (subject.corners.empty()) return camera;

  Box bounds;
  for (const Vec3& corner : subject.corners) bounds.add(corner);
  camera.target = (bounds.low + bounds.high) / 2.0;
  const double size = bounds.low == bounds.high ? 1 : distance(bounds.low, bounds.high);

  Vec3 back(0.5, 0.45, 1);
  for (int axis = 0; axis < 3; ++axis) {
    if (subject.facing[axis] < -0.25) back[axis] = -back[axis];
  }
  back = normalize(back);
  const Vec3 right = normalize(cross(camera.up, back));
  const Vec3 up = cross(back, right);

  constexpr double filled = 0.92;
  const double slope_up = filled * std::tan(radians(camera.vertical_fov_degrees) / 2);
  const double slope_right = slope_up * width / height;
  double away = size / 2;
  for (const Vec3& corner : subject.corners) {
    const Vec3 offset = corner - camera.target;
    const double needed = std::max(std::abs(dot(offset, right)) / slope_right, std::abs(dot(offset, up)) / slope_up);
    away = std::max(away, dot(offset, back) + std::max(needed, size / 10));
  }
  camera.position = camera.target + back * away;
  camera.near_metres = size / 100;
  camera.far_metres = 2 * (away + size);
  return camera;
}

}  // namespace lux
