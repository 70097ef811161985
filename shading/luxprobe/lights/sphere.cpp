// A sphere.
#include "luxprobe/lights/emitter_shape.h"

namespace lux {
namespace {

class SphereShape final : public EmitterShape {
  double shown_area(const Light& light) const override { return pi * light.radius * light.radius; }
  double emitting_area(const Light& light) const override { return 4 * shown_area(light); }
  double lumens_per_peak_candela(const Light& /*light*/) const override { return 4 * pi; }

  double largest_extent(const Light& light) const override { return 2 * light.radius; }
  void set_extent(Light& light, double extent) const override { light.radius = extent / 2; }

  Vec3 nearest_offset(const Light& light, const LightAxes& /*axes*/, const Vec3& offset) const override {
    return limit_length(offset, light.radius);
  }
  double extent_along(const Light& light, const LightAxes& /*axes*/, const Vec3& /*unit*/) const override {
    return light.radius;
  }

  // It is drawn as a tube of no length.
  std::shared_ptr<const Mesh> mesh(const Light& light) const override { return capsule_mesh(0, light.radius); }
  Wireframe wireframe(const Light& light) const override { return tube_shape().wireframe({.radius = light.radius}); }
};

}  // namespace

const EmitterShape& sphere_shape() {
  static constexpr SphereShape shape;
  return shape;
}

}  // namespace lux
