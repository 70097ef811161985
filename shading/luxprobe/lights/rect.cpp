// A rectangle, whose width lies along `right`.
#include <algorithm>
#include <cmath>

#include "luxprobe/lights/emitter_shape.h"

namespace lux {
namespace {

class RectShape final : public FlatEmitterShape {
  double shown_area(const Light& light) const override { return light.width * light.height; }

  double largest_extent(const Light& light) const override { return std::max(light.width, light.height); }
  void set_extent(Light& light, double extent) const override { light.width = light.height = extent; }

  Vec3 nearest_offset(const Light& light, const LightAxes& axes, const Vec3& offset) const override {
    return clamp_along(axes.right, light.width, offset) + clamp_along(axes.up(), light.height, offset);
  }
  double extent_along(const Light& light, const LightAxes& axes, const Vec3& unit) const override {
    return (std::abs(dot(unit, axes.right)) * light.width + std::abs(dot(unit, axes.up())) * light.height) / 2;
  }

  std::shared_ptr<const Mesh> mesh(const Light& light) const override { return quad_mesh(light.width, light.height); }
  Wireframe wireframe(const Light& light) const override {
    const Vec3 across(light.width / 2, 0, 0);
    const Vec3 up(0, light.height / 2, 0);
    Wireframe wires;
    for (const double sign : {-1.0, 1.0}) {
      wires.line(sign * up - across, sign * up + across);
      wires.line(sign * across - up, sign * across + up);
    }
    return wires;
  }
};

}  // namespace

const EmitterShape& rect_shape() {
  static constexpr RectShape shape;
  return shape;
}

}  // namespace lux
