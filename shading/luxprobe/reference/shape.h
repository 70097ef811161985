// What differs from one shape of emitter to the next. Each shape has a file of its own.
#pragma once

#include <algorithm>
#include <cmath>

#include "luxprobe/reference/emitter.h"

namespace lux::reference {

// emitter.h says what the functions of the same names give.
class Shape {
 public:
  virtual double area(const Emitter& emitter) const = 0;
  virtual double share_shown(const Emitter& emitter, const Vec3& toward) const = 0;
  virtual bool encloses(const Emitter& emitter, const Vec3& point) const = 0;
  virtual Vec3 nearest_point(const Emitter& emitter, const Vec3& point) const = 0;
  virtual double ray_length(const Emitter& emitter, const Vec3& from, const Vec3& direction) const = 0;
  virtual Outline outline_from(const Emitter& emitter, const Vec3& point) const = 0;
  virtual Outline dark_part_from(const Emitter& /*emitter*/, const Vec3& /*point*/) const { return {}; }

 protected:
  ~Shape() = default;
};

// Of a flat emitter, the plane settles all but the area, the nearest point and the outline.
class FlatShape : public Shape {
 public:
  double area(const Emitter& emitter) const final { return (emitter.two_sided ? 2 : 1) * face_area(emitter); }
  double share_shown(const Emitter& emitter, const Vec3& toward) const final {
    const double cosine = dot(toward, emitter.forward);
    return emitter.two_sided ? std::abs(cosine) / 2 : std::max(cosine, 0.0);
  }
  bool encloses(const Emitter& /*emitter*/, const Vec3& /*point*/) const final { return false; }
  double ray_length(const Emitter& emitter, const Vec3& from, const Vec3& direction) const final {
    return dot(emitter.centre - from, emitter.forward) / dot(direction, emitter.forward);
  }

 protected:
  ~FlatShape() = default;

  virtual double face_area(const Emitter& emitter) const = 0;

  // 1 if `forward` leads away from the point, and otherwise -1. The outline turns about the way from the point.
  static double side_away_from(const Emitter& emitter, const Vec3& point) {
    return dot(emitter.centre - point, emitter.forward) > 0 ? 1 : -1;
  }
};

const Shape& rect_shape();
const Shape& disk_shape();
const Shape& tube_shape();
const Shape& tube_shape(TubeShape law);

// Null for a light that is no emitter.
inline const Shape* shape_of(LightType type, const Laws& laws) {
  switch (type) {
    case LightType::rect:
      return &rect_shape();
    case LightType::disk:
      return &disk_shape();
    case LightType::sphere:
      return &tube_shape();
    case LightType::tube:
      return &tube_shape(laws.tube);
    case LightType::point:
    case LightType::spot:
    case LightType::directional:
    case LightType::ambient:
    case LightType::environment:
      break;
  }
  return nullptr;
}

inline Vec3 no_longer_than(double limit, const Vec3& spoke) {
  const double far = length(spoke);
  return far > limit ? spoke * (limit / far) : spoke;
}

// When a ray first comes within the radius of a point; if rounding makes it miss, when it is nearest.
inline double entry_into_ball(const Vec3& centre, double radius, const Vec3& velocity) {
  const double speed_squared = dot(velocity, velocity);
  const double nearest = dot(centre, velocity) / speed_squared;
  const Vec3 miss = centre - nearest * velocity;
  return nearest - std::sqrt(std::max(radius * radius - dot(miss, miss), 0.0) / speed_squared);
}

}  // namespace lux::reference
