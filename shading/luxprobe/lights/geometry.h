// Where a light is, and how large.
#pragma once

#include "luxprobe/model/light.h"

namespace lux {

// Unit, and square to each other. One that the light's type does not have is made up from the other.
struct LightAxes {
  Vec3 direction;
  Vec3 right;

  Vec3 up() const { return cross(right, direction); }
};
LightAxes axes_of(const Light& light);

// Normalises any vector but zero, even one whose square would overflow or vanish.
Vec3 unit_vector(const Vec3& vector);

// In square metres; 0 for a light that is no emitter. Both faces count when it is two-sided.
double emitting_area(const Light& light);

// The greatest area that an emitter shows to a distant eye.
double shown_area(const Light& light);

// A rect's longer side, a sphere's or disk's diameter, a tube from tip to tip; otherwise 0.
double largest_extent(const Light& light);

// The point of a placed light that is nearest to `point`, which is `point` itself inside a sphere or tube.
Vec3 nearest_point(const Light& light, const Vec3& point);

}  // namespace lux
