#include "luxprobe/lights/geometry.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/emitter_shape.h"
#include "luxprobe/model/luminaire.h"

namespace lux {
namespace {

Vec3 unit_part_square_to(const Vec3& axis, const Vec3& vector) {
  return glm::normalize(glm::cross(glm::cross(axis, vector), axis));
}

// Takes `wanted` if it is well clear of the axis.
Vec3 any_square_to(const Vec3& axis, const Vec3& wanted) {
  return unit_part_square_to(axis, std::abs(glm::dot(axis, wanted)) < 0.9 ? wanted : Vec3(0, 1, 0));
}

}  // namespace

Vec3 unit_vector(const Vec3& vector) {
  return glm::normalize(vector / std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}));
}

LightAxes axes_of(const Light& light) {
  const Light usual;
  const LightTraits::Properties has = properties_of(light);
  if (has.up) {
    const Vec3 up = unit_vector(light.up);
    const Vec3 forward = unit_part_square_to(up, unit_vector(light.forward));
    return {forward, glm::cross(forward, up)};
  }
  if (has.right && !has.direction) {
    const Vec3 right = unit_vector(light.right);
    return {any_square_to(right, usual.direction), right};
  }
  if (!has.direction) return {usual.direction, usual.right};
  const Vec3 direction = unit_vector(light.direction);
  if (has.right) return {direction, unit_part_square_to(direction, unit_vector(light.right))};
  return {direction, any_square_to(direction, usual.right)};
}

double emitting_area(const Light& light) {
  const EmitterShape* shape = emitter_shape(light.type);
  return shape ? shape->emitting_area(light) : 0;
}

double shown_area(const Light& light) {
  const EmitterShape* shape = emitter_shape(light.type);
  return shape ? shape->shown_area(light) : 0;
}

double largest_extent(const Light& light) {
  const EmitterShape* shape = emitter_shape(light.type);
  return shape ? shape->largest_extent(light) : 0;
}

Vec3 nearest_point(const Light& light, const Vec3& point) {
  const EmitterShape* shape = emitter_shape(light.type);
  return light.position + (shape ? shape->nearest_offset(light, axes_of(light), point - light.position) : Vec3(0));
}

}  // namespace lux
