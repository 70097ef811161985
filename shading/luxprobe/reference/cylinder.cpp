// A tube as some engines shade it: cut flat where its round ends would begin. Those flat ends shine, or are dark.
#include <algorithm>
#include <cmath>

#include "luxprobe/reference/shape.h"

namespace lux::reference {
namespace {

// A cylinder as a point sees it.
struct CylinderView {
  CylinderView(const Emitter& tube, const Vec3& point)
      : centre(tube.centre - point), along(dot(centre, tube.right)), to_axis(centre - along * tube.right) {}

  Vec3 centre;
  double along;
  Vec3 to_axis;
};

// Empty unless the point lies beyond one end.
Outline nearer_end(const Emitter& tube, const CylinderView& view) {
  Outline outline;
  if (std::abs(view.along) <= tube.half_width) return outline;
  const Vec3 away = std::copysign(1.0, view.along) * tube.right;
  outline.add(circle(view.centre - tube.half_width * away, away, tube.radius));
  return outline;
}

class Cylinder final : public Shape {
 public:
  constexpr explicit Cylinder(bool open) : open_(open) {}

 private:
  // A shader is handed the luminance of the capsule, so lumens are still spread over that.
  double area(const Emitter& tube) const override { return tube_shape().area(tube); }

  double share_shown(const Emitter& tube, const Vec3& toward) const override {
    const double of_end = open_ ? 0 : pi * std::abs(dot(toward, tube.right));
    if (tube.half_width == 0) return of_end / (4 * pi);
    return (of_end * tube.radius + 4 * tube.half_width * length(cross(toward, tube.right))) /
           (4 * pi * (tube.radius + tube.half_width));
  }

  bool encloses(const Emitter& tube, const Vec3& point) const override {
    const CylinderView view(tube, point);
    return tube.radius > 0 && std::abs(view.along) <= tube.half_width && length(view.to_axis) <= tube.radius;
  }

  Vec3 nearest_point(const Emitter& tube, const Vec3& point) const override {
    return tube.nearest_on_axis(point) - no_longer_than(tube.radius, CylinderView(tube, point).to_axis);
  }

  // A ray is inside once it has passed both the wall and the plane of the nearer end.
  double ray_length(const Emitter& tube, const Vec3& from, const Vec3& direction) const override {
    const CylinderView view(tube, from);
    const double beyond = std::abs(view.along) - tube.half_width;
    const double to_end = beyond > 0 ? beyond / std::abs(dot(direction, tube.right)) : 0;
    if (length(view.to_axis) <= tube.radius) return to_end;
    return std::max(to_end,
                    entry_into_ball(view.to_axis, tube.radius, direction - dot(direction, tube.right) * tube.right));
  }

  // Two planes through the eye touch the wall along two lines. At each end they are joined by the near side of the rim
  // or, where that end faces the eye, by the far side.
  Outline outline_from(const Emitter& tube, const Vec3& point) const override {
    const CylinderView view(tube, point);
    const double gap = length(view.to_axis);
    const double radius = tube.radius;
    if (gap <= radius || tube.half_width == 0) return open_ ? Outline() : nearer_end(tube, view);

    const double tangent = std::sqrt((gap - radius) * (gap + radius));
    const Vec3 back = view.to_axis * (-radius * radius / (gap * gap));
    const Vec3 side = cross(view.to_axis, tube.right) * (radius * tangent / (gap * gap));
    const auto rim = [&](double sign) {
      const Vec3 end = view.centre + sign * tube.half_width * tube.right;
      const double near = sign * view.along + tube.half_width < 0 ? -1 : 1;
      return Edge{end + back - sign * side, end + back + sign * side, 2 * std::atan2(tangent, near * radius), end,
                  near * sign * tube.right};
    };
    return joined(rim(1), rim(-1));
  }

  Outline dark_part_from(const Emitter& tube, const Vec3& point) const override {
    return open_ ? nearer_end(tube, CylinderView(tube, point)) : Outline();
  }

  bool open_;
};

}  // namespace

const Shape& tube_shape(TubeShape law) {
  static constexpr Cylinder closed(false);
  static constexpr Cylinder open(true);
  if (law == TubeShape::capsule) return tube_shape();
  return law == TubeShape::cylinder ? closed : open;
}

}  // namespace lux::reference
