// A disk, whose outline is its rim.
#include "luxprobe/reference/shape.h"

namespace lux::reference {
namespace {

class Disk final : public FlatShape {
  double face_area(const Emitter& disk) const override { return pi * disk.radius * disk.radius; }

  Vec3 nearest_point(const Emitter& disk, const Vec3& point) const override {
    const Vec3 offset = point - disk.centre;
    return disk.centre + no_longer_than(disk.radius, offset - dot(offset, disk.forward) * disk.forward);
  }

  Outline outline_from(const Emitter& disk, const Vec3& point) const override {
    Outline outline;
    outline.add(circle(disk.centre - point, side_away_from(disk, point) * disk.forward, disk.radius));
    return outline;
  }
};

}  // namespace

const Shape& disk_shape() {
  static constexpr Disk shape;
  return shape;
}

}  // namespace lux::reference
