// A disk, square to its `direction`.
#include "luxprobe/lights/emitter_shape.h"

namespace lux {
namespace {

class DiskShape final : public FlatEmitterShape {
  double shown_area(const Light& light) const override { return pi * light.radius * light.radius; }

  double largest_extent(const Light& light) const override { return 2 * light.radius; }
  void set_extent(Light& light, double extent) const override { light.radius = extent / 2; }

  Vec3 nearest_offset(const Light& light, const LightAxes& axes, const Vec3& offset) const override {
    return limit_length(offset - axes.direction * dot(offset, axes.direction), light.radius);
  }
  double extent_along(const Light& light, const LightAxes& axes, const Vec3& unit) const override {
    return light.radius * length(cross(unit, axes.direction));
  }

  std::shared_ptr<const Mesh> mesh(const Light& light) const override { return disk_mesh(light.radius); }
  Wireframe wireframe(const Light& light) const override {
    Wireframe wires;
    wires.arc(Vec3(0), {light.radius, 0, 0}, {0, light.radius, 0});
    return wires;
  }
};

}  // namespace

const EmitterShape& disk_shape() {
  static constexpr DiskShape shape;
  return shape;
}

}  // namespace lux
