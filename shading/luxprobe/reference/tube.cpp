// A tube: all that is within its radius of a line segment. A sphere is a tube of no length.
#include <algorithm>
#include <cmath>

#include "luxprobe/reference/shape.h"

namespace lux::reference {
namespace {

// The floor keeps the circle off the eye, should rounding put that on the sphere.
Edge sphere_silhouette(const Vec3& centre, double radius) {
  const double distance = length(centre);
  const double cosine_squared = std::max((distance - radius) * (distance + radius), 1e-24) / (distance * distance);
  return circle(cosine_squared * centre, centre / distance, radius * std::sqrt(cosine_squared));
}

// Two planes through the eye touch the cylinder along two lines, which join the silhouettes of the end spheres.
Outline capsule_outline(const Vec3& centre, const Vec3& axis, double half_length, double radius) {
  const double along = dot(centre, axis);
  const Vec3 to_axis = centre - along * axis;
  const double gap = length(to_axis);
  if (half_length == 0 || gap <= radius) {  // End on, the nearer sphere hides the rest.
    Outline outline;
    outline.add(sphere_silhouette(centre - std::copysign(half_length, along) * axis, radius));
    return outline;
  }

  const double tangent = std::sqrt((gap - radius) * (gap + radius));
  const Vec3 back = to_axis * (-radius * radius / (gap * gap));
  const Vec3 side = cross(to_axis, axis) * (radius * tangent / (gap * gap));
  const auto cap = [&](double sign) {
    const Vec3 end = centre + sign * half_length * axis;
    Edge arc = sphere_silhouette(end, radius);
    arc.from = end + back - sign * side;
    arc.to = end + back + sign * side;
    arc.sweep = 2 * std::atan2(tangent * length(end), radius * (sign * along + half_length));
    return arc;
  };
  return joined(cap(1), cap(-1));
}

class Tube final : public Shape {
  double area(const Emitter& tube) const override { return 4 * pi * tube.radius * (tube.radius + tube.half_width); }

  double share_shown(const Emitter& tube, const Vec3& toward) const override {
    if (tube.half_width == 0) return 0.25;
    return (pi * tube.radius + 4 * tube.half_width * length(cross(toward, tube.right))) /
           (4 * pi * (tube.radius + tube.half_width));
  }

  bool encloses(const Emitter& tube, const Vec3& point) const override {
    return tube.radius > 0 && distance(point, tube.nearest_on_axis(point)) <= tube.radius;
  }

  Vec3 nearest_point(const Emitter& tube, const Vec3& point) const override {
    const Vec3 hub = tube.nearest_on_axis(point);
    return hub + no_longer_than(tube.radius, point - hub);
  }

  double ray_length(const Emitter& tube, const Vec3& from, const Vec3& direction) const override {
    const Vec3 middle = tube.centre - from;
    const double along = dot(middle, tube.right);
    const Vec3 to_axis = middle - along * tube.right;
    double station = -along;
    if (tube.half_width > 0 && length(to_axis) > tube.radius) {
      const double to_wall = entry_into_ball(to_axis, tube.radius, direction - dot(direction, tube.right) * tube.right);
      station = to_wall * dot(direction, tube.right) - along;
      if (std::abs(station) <= tube.half_width) return to_wall;
    }
    return entry_into_ball(middle + std::copysign(tube.half_width, station) * tube.right, tube.radius, direction);
  }

  Outline outline_from(const Emitter& tube, const Vec3& point) const override {
    return capsule_outline(tube.centre - point, tube.right, tube.half_width, tube.radius);
  }
};

}  // namespace

const Shape& tube_shape() {
  static constexpr Tube shape;
  return shape;
}

}  // namespace lux::reference
