// A tube with round ends: all that is within `radius` of a line segment along `right`.
#include <array>
#include <cmath>

#include "luxprobe/lights/emitter_shape.h"

namespace lux {
namespace {

class TubeShape final : public EmitterShape {
  double shown_area(const Light& light) const override {
    return 2 * light.radius * light.length + pi * light.radius * light.radius;
  }
  double emitting_area(const Light& light) const override {
    return 2 * pi * light.radius * (light.length + 2 * light.radius);
  }
  // The radius is cancelled, so that it may be zero.
  double lumens_per_peak_candela(const Light& light) const override {
    if (light.length == 0) return 4 * pi;
    return 2 * pi * pi * (light.length + 2 * light.radius) / (2 * light.length + pi * light.radius);
  }

  double largest_extent(const Light& light) const override { return light.length + 2 * light.radius; }
  void set_extent(Light& light, double extent) const override {
    light.radius = extent / 20;
    light.length = extent - 2 * light.radius;
  }

  Vec3 nearest_offset(const Light& light, const LightAxes& axes, const Vec3& offset) const override {
    const Vec3 on_axis = clamp_along(axes.right, light.length, offset);
    return on_axis + limit_length(offset - on_axis, light.radius);
  }
  double extent_along(const Light& light, const LightAxes& axes, const Vec3& unit) const override {
    return light.radius + std::abs(dot(unit, axes.right)) * light.length / 2;
  }

  std::shared_ptr<const Mesh> mesh(const Light& light) const override {
    return capsule_mesh(light.length, light.radius);
  }
  Wireframe wireframe(const Light& light) const override {
    const Vec3 end(light.length / 2, 0, 0);
    const std::array sides{Vec3(0, light.radius, 0), Vec3(0, 0, light.radius)};
    Wireframe wires;
    for (const double sign : {-1.0, 1.0}) {
      wires.arc(sign * end, sides[0], sides[1]);
      for (const Vec3& side : sides) {
        wires.arc(sign * end, side, {sign * light.radius, 0, 0}, 0.5);
        wires.line(sign * side - end, sign * side + end);
      }
    }
    return wires;
  }
};

}  // namespace

const EmitterShape& tube_shape() {
  static constexpr TubeShape shape;
  return shape;
}

}  // namespace lux
