#include "luxprobe/probe/case_scene.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/probe/props.h"

namespace lux {
namespace {

// The unit vector along the floor that is nearest to `direction`, or any if that stands upright.
Vec3 along_floor(const Vec3& direction, const Vec3& up) {
  const Vec3 level = direction - up * glm::dot(direction, up);
  if (glm::length(level) > 1e-6) return glm::normalize(level);
  return glm::normalize(glm::cross(up, std::abs(up.x) < 0.5 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
}

}  // namespace

Question on_ball_and_floor(std::string name, const Case& shown, Output output) {
  const auto& [light, surface] = shown;
  const Vec3 up = glm::normalize(surface.normal);
  const Vec3 view = glm::normalize(surface.view);
  const Vec3 near_side = along_floor(view, up);
  constexpr double lowest_degrees = 15;
  const double elevation = std::max(std::asin(std::clamp(glm::dot(view, up), -1.0, 1.0)), radians(lowest_degrees));

  // Light changes over its distance from the point, so that is the scene's unit of length.
  const Vec3 to_light = is_placed(light.type) ? light.position - surface.position : -glm::normalize(light.direction);
  const double unit = std::max(glm::length(to_light), 1e-4);
  const Camera camera{
      .position = surface.position + 3.5 * unit * (std::cos(elevation) * near_side + std::sin(elevation) * up),
      .target = surface.position,
      .up = std::cos(elevation) * up - std::sin(elevation) * near_side,
      .vertical_fov_degrees = 35,
      .width = 131,  // There is a middle pixel, and a grid of every second one has it.
      .height = 87};

  // The ball stands aside, away from the light, and hides neither the point nor the light's own pool.
  const Vec3 sideways = glm::cross(up, near_side);
  const double radius = 0.42 * unit;
  const Vec3 centre =
      surface.position + radius * up - std::copysign(0.9 * unit, glm::dot(to_light, sideways)) * sideways;

  // Rays in doubles, since a case may lie further from the origin than a rasteriser's floats can draw.
  std::vector<VisiblePoint> points;
  for (const Ray& ray : rays_of(camera)) {
    const double to_floor = glm::dot(surface.position - ray.origin, up) / glm::dot(ray.direction, up);
    const Vec3 on_floor = ray.origin + to_floor * ray.direction;
    const bool hits_floor = to_floor > 0 && glm::distance(on_floor, surface.position) < 3 * unit;
    VisiblePoint& point = points.emplace_back(hit_on_ball(ray, centre, radius));
    if (point.object == no_object && hits_floor) point = {.position = on_floor, .normal = up, .object = 0};
  }
  points[points.size() / 2].position = surface.position;

  Question question = question_of(std::move(name), {{Object{}}, {light}, camera}, points, output);
  for (Surface& each : question.surfaces) {
    Surface of_the_case = surface;
    std::tie(of_the_case.position, of_the_case.normal, of_the_case.view) =
        std::tie(each.position, each.normal, each.view);
    each = of_the_case;
  }
  return question;
}

}  // namespace lux
