#include "luxprobe/reference/emitter.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/shape.h"

namespace lux::reference {

Emitter::Emitter(const Light& light, const Laws& laws)
    : type(light.type), shape(shape_of(light.type, laws)), centre(light.position), two_sided(light.two_sided) {
  const LightTraits::Properties has = properties_of(light);
  half_width = (has.width ? light.width : has.length ? light.length : 0) / 2;
  half_height = has.height ? light.height / 2 : 0;
  radius = has.radius || has.thickness ? light.radius : 0;
  if (has.direction) {
    forward = normalize(light.direction);
    up = has.right ? normalize(cross(forward, light.right)) : perpendicular(forward);
    right = cross(up, forward);
  } else if (has.right) {
    right = normalize(light.right);
  }
}

double Emitter::area() const { return shape->area(*this); }

double Emitter::reach() const { return std::sqrt(half_width * half_width + half_height * half_height) + radius; }

double Emitter::height_over(const Vec3& point) const {
  const double height = dot(point - centre, forward);
  const double rounding = 1e-14 * (length(point - centre) + reach());
  const double lit = two_sided ? std::abs(height) : height;
  return lit > rounding ? lit : 0;
}

bool Emitter::encloses(const Vec3& point) const { return shape->encloses(*this, point); }

double Emitter::ray_length(const Vec3& from, const Vec3& direction) const {
  return shape->ray_length(*this, from, direction);
}

Vec3 Emitter::nearest_on_axis(const Vec3& point) const {
  return centre + std::clamp(dot(point - centre, right), -half_width, half_width) * right;
}

Vec3 Emitter::nearest_point(const Vec3& point) const { return shape->nearest_point(*this, point); }

double Emitter::share_shown(const Vec3& toward) const { return shape->share_shown(*this, toward); }

Emitter Emitter::resolvable_from(double distance) const {
  // Doubles resolve 1e-8 of the distance to eight digits. A very long emitter needs more, for the sake of its far ends.
  const double thinnest = std::max(1e-8 * distance, std::min(1e-10 * reach(), 1e-3 * distance));
  Emitter emitter = *this;
  if (traits_of(type).has.width) {
    emitter.half_width = std::max(half_width, thinnest);
    emitter.half_height = std::max(half_height, thinnest);
  } else {
    emitter.radius = std::max(radius, thinnest);
  }
  return emitter;
}

bool Emitter::is_point_from(double distance) const { return reach() <= 1e-6 * distance; }

Outline Emitter::outline_from(const Vec3& point) const { return shape->outline_from(*this, point); }

Outline Emitter::dark_part_from(const Vec3& point) const { return shape->dark_part_from(*this, point); }

}  // namespace lux::reference
