#include "luxprobe/render/framing.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/model/box.h"
#include "luxprobe/render/reach.h"

namespace lux {
namespace {

std::vector<Vec3> corners_of_everything(const Scene& scene) {
  std::vector<Vec3> corners;
  std::map<const Mesh*, Box> boxes;
  for (const Object& object : scene.objects) {
    const Mesh& mesh = *object.mesh;
    const auto [entry, is_new] = boxes.try_emplace(&mesh);
    if (is_new) {
      for (const std::uint32_t index : mesh.indices) entry->second.add(mesh.vertices[index].position);
    }
    for (const Vec3& corner : entry->second.corners()) corners.emplace_back(object.transform * glm::dvec4(corner, 1));
  }
  if (!corners.empty()) return corners;
  for (const Light& light : scene.lights) {
    for (const double side : {-1.0, 1.0}) corners.push_back(light.position + side * largest_extent(light));
  }
  return corners;
}

// The normals of some thousands of the scene's triangles, each as long as the area that it stands for, and much shorter
// if no light reaches it.
std::vector<Vec3> facets_of(const Scene& scene) {
  constexpr std::size_t most_an_object = 256;
  constexpr std::size_t most_objects = 64;
  constexpr double weight_in_the_dark = 0.05;
  // An odd stride does not fall into step with the pairs of triangles that make up most meshes.
  const auto stride_for = [](std::size_t count, std::size_t most) { return (count / most) | 1U; };
  const std::vector<ReachTest> lights(scene.lights.begin(), scene.lights.end());

  std::vector<Vec3> facets;
  for (std::size_t i = 0; i < scene.objects.size(); i += stride_for(scene.objects.size(), most_objects)) {
    const Object& object = scene.objects[i];
    const Mesh& mesh = *object.mesh;
    const std::size_t stride = stride_for(mesh.indices.size() / 3, most_an_object);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3 * stride) {
      const auto corner = [&](std::size_t k) { return Vec3(mesh.vertices[mesh.indices[first + k]].position); };
      const Vec3 area =
          normal_matrix(glm::dmat3(object.transform)) * cross(corner(1) - corner(0), corner(2) - corner(0));
      if (area == Vec3(0)) continue;
      const Vec3 centre = object.transform * glm::dvec4((corner(0) + corner(1) + corner(2)) / 3.0, 1);
      const bool lit = std::ranges::any_of(
          lights, [&](const ReachTest& test) { return test(centre, normalize(area)) == Reach::reaches; });
      facets.push_back(area * static_cast<double>(stride) * (lit ? 1 : weight_in_the_dark));
    }
  }
  return facets;
}

// From the subject to the eye.
Vec3 best_direction(const Scene& scene) {
  constexpr double much_more = 1.3;
  const std::vector<Vec3> facets = facets_of(scene);
  Vec3 best(0);
  double most_shown = -1;
  for (const double rise : {0.45, -0.45}) {
    for (const Vec2& across : {Vec2(0.5, 1), Vec2(-0.5, 1), Vec2(1, -0.5), Vec2(-1, -0.5), Vec2(0.5, -1)}) {
      const Vec3 direction = normalize(Vec3(across.x, rise, across.y));
      double shown = 0;
      for (const Vec3& facet : facets) shown += std::max(dot(facet, direction), 0.0);
      if (shown <= much_more * most_shown) continue;
      best = direction;
      most_shown = shown;
    }
  }
  return best;
}

}  // namespace

Camera framing(const Scene& scene, int width, int height) {
  Camera camera{.vertical_fov_degrees = 35, .width = width, .height = height};
  const std::vector<Vec3> corners = corners_of_everything(scene);
  if (corners.empty()) return camera;

  Box bounds;
  for (const Vec3& corner : corners) bounds.add(corner);
  camera.target = (bounds.low + bounds.high) / 2.0;
  const double size = bounds.low == bounds.high ? 1 : distance(bounds.low, bounds.high);

  const Vec3 back = best_direction(scene);
  const Vec3 right = normalize(cross(camera.up, back));
  const Vec3 up = cross(back, right);
  constexpr double filled = 0.92;
  const double slope_up = filled * std::tan(radians(camera.vertical_fov_degrees) / 2);
  const double slope_right = slope_up * width / height;
  double away = size / 2;
  for (const Vec3& corner : corners) {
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
