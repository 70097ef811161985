#include "luxprobe/render/dropped_lights.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "luxprobe/lights/slots.h"

namespace lux {
namespace {

// A ball around the nearer half of a thumbnail's surfaces. One around all of them would often reach the horizon, and
// hold every light alike.
ViewBounds bounds_of_view(Gpu& gpu, Scene scene) {
  constexpr double thumbnail_side = 64;
  Camera& camera = scene.camera;
  const Vec2 size = ceil(Vec2(camera.width, camera.height) * (thumbnail_side / std::max(camera.width, camera.height)));
  camera.width = static_cast<int>(size.x);
  camera.height = static_cast<int>(size.y);
  std::vector<Vec3> points;
  for (const VisiblePoint& point : gpu.rasterise(scene)) {
    if (point.object != no_object) points.emplace_back(point.position);
  }
  if (points.empty()) return {camera.position};

  const auto median = [&](const auto& measure) {
    const auto middle = points.begin() + std::ssize(points) / 2;
    std::ranges::nth_element(points, middle, {}, measure);
    return measure(*middle);
  };
  ViewBounds bounds;
  for (int axis = 0; axis < 3; ++axis) bounds.centre[axis] = median([&](const Vec3& point) { return point[axis]; });
  bounds.radius = median([&](const Vec3& point) { return distance(point, bounds.centre); });
  return bounds;
}

}  // namespace

DroppedLights keep_to_slots(Gpu& gpu, StagedScene& staged, std::size_t slots) {
  const SlotAssignment assignment = assign_slots(staged.scene.lights, bounds_of_view(gpu, staged.scene), slots);
  const std::vector<Light> lights = std::exchange(staged.scene.lights, {});
  const std::vector<std::string> names = std::exchange(staged.light_names, {});
  for (const std::size_t index : assignment.kept) {
    staged.scene.lights.push_back(lights[index]);
    staged.light_names.push_back(names[index]);
  }
  DroppedLights dropped;
  for (const std::size_t index : assignment.dropped) {
    dropped.lights.push_back(lights[index]);
    dropped.names.push_back(names[index]);
  }
  return dropped;
}

}  // namespace lux
