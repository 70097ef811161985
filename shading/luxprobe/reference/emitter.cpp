#include "luxprobe/reference/emitter.h"

#include <algorithm>
#include <cmath>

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
  Outline outline;
  const double along = dot(centre, axis);
  const Vec3 to_axis = centre - along * axis;
  const double gap = length(to_axis);
  if (half_length == 0 || gap <= radius) {  // End on, the nearer sphere hides the rest.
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
  const Edge ahead = cap(1);
  const Edge behind = cap(-1);
  outline.add(ahead);
  outline.add(segment(ahead.to, behind.from));
  outline.add(behind);
  outline.add(segment(behind.to, ahead.from));
  return outline;
}

}  // namespace

Emitter::Emitter(const Light& light)
    : type(light.type == LightType::sphere ? LightType::tube : light.type),
      centre(light.position),
      forward(0, 0, -1),
      right(1, 0, 0),
      up(0, -1, 0),
      half_width(0),
      half_height(0),
      radius(light.type == LightType::rect ? 0 : light.radius),
      two_sided(light.two_sided) {
  if (light.type == LightType::tube) {
    right = normalize(light.right);
    half_width = light.length / 2;
  }
  if (!flat()) return;
  forward = normalize(light.direction);
  up = type == LightType::rect ? normalize(cross(forward, light.right)) : perpendicular(forward);
  right = cross(up, forward);
  if (type == LightType::rect) {
    half_width = light.width / 2;
    half_height = light.height / 2;
  }
}

double Emitter::area() const {
  if (!flat()) return 4 * pi * radius * (radius + half_width);
  return (two_sided ? 2 : 1) * (4 * half_width * half_height + pi * radius * radius);
}

double Emitter::reach() const { return std::sqrt(half_width * half_width + half_height * half_height) + radius; }

double Emitter::height_over(const Vec3& point) const {
  const double height = dot(point - centre, forward);
  const double rounding = 1e-14 * (length(point - centre) + reach());
  const double lit = two_sided ? std::abs(height) : height;
  return lit > rounding ? lit : 0;
}

bool Emitter::encloses(const Vec3& point) const {
  return !flat() && radius > 0 && distance(point, nearest_on_axis(point)) <= radius;
}

double Emitter::ray_length(const Vec3& from, const Vec3& direction) const {
  const Vec3 middle = centre - from;
  if (flat()) return dot(middle, forward) / dot(direction, forward);

  // Where a ray of this speed first comes within the radius of a point; if rounding makes it miss, where it is nearest.
  const auto entry = [&](const Vec3& point, const Vec3& velocity) {
    const double speed_squared = dot(velocity, velocity);
    const double nearest = dot(point, velocity) / speed_squared;
    const Vec3 miss = point - nearest * velocity;
    return nearest - std::sqrt(std::max(radius * radius - dot(miss, miss), 0.0) / speed_squared);
  };
  const double along = dot(middle, right);
  const Vec3 to_axis = middle - along * right;
  double station = -along;
  if (half_width > 0 && length(to_axis) > radius) {
    const double to_wall = entry(to_axis, direction - dot(direction, right) * right);
    station = to_wall * dot(direction, right) - along;
    if (std::abs(station) <= half_width) return to_wall;
  }
  return entry(middle + std::copysign(half_width, station) * right, direction);
}

Vec3 Emitter::nearest_on_axis(const Vec3& point) const {
  return centre + std::clamp(dot(point - centre, right), -half_width, half_width) * right;
}

Vec3 Emitter::nearest_point(const Vec3& point) const {
  const Vec3 offset = point - centre;
  if (type == LightType::rect) {
    return nearest_on_axis(point) + std::clamp(dot(offset, up), -half_height, half_height) * up;
  }
  const Vec3 hub = nearest_on_axis(point);
  const Vec3 spoke = flat() ? offset - dot(offset, forward) * forward : point - hub;
  const double far = length(spoke);
  return hub + (far > radius ? spoke * (radius / far) : spoke);
}

double Emitter::share_shown(const Vec3& toward) const {
  if (flat()) return two_sided ? std::abs(dot(toward, forward)) / 2 : std::max(dot(toward, forward), 0.0);
  if (half_width == 0) return 0.25;
  return (pi * radius + 4 * half_width * length(cross(toward, right))) / (4 * pi * (radius + half_width));
}

Emitter Emitter::resolvable_from(double distance) const {
  // Doubles resolve 1e-8 of the distance to eight digits. A very long emitter needs more, for the sake of its far ends.
  const double thinnest = std::max(1e-8 * distance, std::min(1e-10 * reach(), 1e-3 * distance));
  Emitter emitter = *this;
  if (type == LightType::rect) {
    emitter.half_width = std::max(half_width, thinnest);
    emitter.half_height = std::max(half_height, thinnest);
  } else {
    emitter.radius = std::max(radius, thinnest);
  }
  return emitter;
}

bool Emitter::is_point_from(double distance) const { return reach() <= 1e-6 * distance; }

Outline Emitter::outline_from(const Vec3& point) const {
  const Vec3 middle = centre - point;
  if (!flat()) return capsule_outline(middle, right, half_width, radius);

  Outline outline;
  const double away = dot(middle, forward) > 0 ? 1 : -1;
  if (type == LightType::disk) {
    outline.add(circle(middle, away * forward, radius));
    return outline;
  }
  const Vec3 x = half_width * right;
  const Vec3 y = away * half_height * up;
  const std::array<Vec3, 4> corners{middle - x - y, middle + x - y, middle + x + y, middle - x + y};
  for (std::size_t i = 0; i < corners.size(); ++i) outline.add(segment(corners[i], corners[(i + 1) % corners.size()]));
  return outline;
}

}  // namespace lux::reference
