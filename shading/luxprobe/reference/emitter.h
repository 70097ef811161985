// The geometry of an emitter of any shape.
#pragma once

#include "luxprobe/model/laws.h"
#include "luxprobe/reference/outline.h"

namespace lux::reference {

class Shape;

struct Emitter {
  explicit Emitter(const Light& light, const Laws& laws = core_laws);

  bool flat() const { return is_flat(type); }
  double area() const;   // That emits: both faces, if it has two.
  double reach() const;  // From the centre, which no point of it is farther from.

  // How far the point is from a flat emitter's plane, on a side that shines. Zero if it is behind, or in the plane.
  double height_over(const Vec3& point) const;
  bool encloses(const Vec3& point) const;
  // To the emitter, along a unit direction that lies within its outline.
  double ray_length(const Vec3& from, const Vec3& direction) const;
  Vec3 nearest_on_axis(const Vec3& point) const;
  // Of the solid shape, so a point inside is its own.
  Vec3 nearest_point(const Vec3& point) const;

  // The area that it shows to a far point in this unit direction from it, over the area that emits. It depends on
  // the proportions alone, and so has a limit at zero size.
  double share_shown(const Vec3& toward) const;

  // The same emitter with any side that is too thin for doubles, when seen from this far, made just thick enough.
  Emitter resolvable_from(double distance) const;

  // Whether a point light stands for it better than its outline, which loses a digit for each tenfold of distance.
  bool is_point_from(double distance) const;

  // The point must be outside, and in front.
  Outline outline_from(const Vec3& point) const;
  // What gives no light within that outline. Mostly empty.
  Outline dark_part_from(const Vec3& point) const;

  LightType type;
  const Shape* shape;
  Vec3 centre;
  Vec3 forward{0, 0, -1}, right{1, 0, 0}, up{0, -1, 0};  // Orthonormal if it has a direction; a tube has only `right`.
  // A size that the shape lacks is zero.
  double half_width = 0;  // Of a rect, or of a tube's axis.
  double half_height = 0;
  double radius = 0;
  bool two_sided;
};

}  // namespace lux::reference
