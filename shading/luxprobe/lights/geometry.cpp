#include "luxprobe/lights/geometry.h"

#include <algorithm>
#include <cmath>

namespace lux {
namespace {

Vec3 unit_part_square_to(const Vec3& axis, const Vec3& vector) {
  return glm::normalize(glm::cross(glm::cross(axis, vector), axis));
}

// Takes `wanted` if it is well clear of the axis.
Vec3 any_square_to(const Vec3& axis, const Vec3& wanted) {
  return unit_part_square_to(axis, std::abs(glm::dot(axis, wanted)) < 0.9 ? wanted : Vec3(0, 1, 0));
}

Vec3 limit_length(const Vec3& vector, double limit) {
  const double length = glm::length(vector);
  return length > limit ? vector * (limit / length) : vector;
}

Vec3 clamp_along(const Vec3& axis, double extent, const Vec3& offset) {
  return axis * std::clamp(glm::dot(offset, axis), -extent / 2, extent / 2);
}

}  // namespace

Vec3 unit_vector(const Vec3& vector) {
  return glm::normalize(vector / std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}));
}

LightAxes axes_of(const Light& light) {
  const Light usual;
  if (light.type == LightType::tube) {
    const Vec3 right = unit_vector(light.right);
    return {any_square_to(right, usual.direction), right};
  }
  if (!has_direction(light.type)) return {usual.direction, usual.right};
  const Vec3 direction = unit_vector(light.direction);
  if (light.type == LightType::rect) return {direction, unit_part_square_to(direction, unit_vector(light.right))};
  return {direction, any_square_to(direction, usual.right)};
}

double emitting_area(const Light& light) {
  if (is_flat(light.type)) return (light.two_sided ? 2 : 1) * shown_area(light);
  if (light.type == LightType::tube) return 2 * pi * light.radius * (light.length + 2 * light.radius);
  return 4 * shown_area(light);
}

double shown_area(const Light& light) {
  const double circle = pi * light.radius * light.radius;
  switch (light.type) {
    case LightType::sphere:
    case LightType::disk:
      return circle;
    case LightType::rect:
      return light.width * light.height;
    case LightType::tube:
      return 2 * light.radius * light.length + circle;
    default:
      return 0;
  }
}

double largest_extent(const Light& light) {
  switch (light.type) {
    case LightType::sphere:
    case LightType::disk:
      return 2 * light.radius;
    case LightType::rect:
      return std::max(light.width, light.height);
    case LightType::tube:
      return light.length + 2 * light.radius;
    default:
      return 0;
  }
}

Vec3 nearest_point(const Light& light, const Vec3& point) {
  const auto [direction, right] = axes_of(light);
  const Vec3 offset = point - light.position;
  switch (light.type) {
    case LightType::sphere:
      return light.position + limit_length(offset, light.radius);
    case LightType::rect:
      return light.position + clamp_along(right, light.width, offset) +
             clamp_along(glm::cross(direction, right), light.height, offset);
    case LightType::disk:
      return light.position + limit_length(offset - direction * glm::dot(offset, direction), light.radius);
    case LightType::tube: {
      const Vec3 on_axis = clamp_along(right, light.length, offset);
      return light.position + on_axis + limit_length(offset - on_axis, light.radius);
    }
    default:
      return light.position;
  }
}

}  // namespace lux
