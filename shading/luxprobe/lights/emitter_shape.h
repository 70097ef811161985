// All that the host needs to know of one shape of emitter, beyond its row of traits. Each shape has a file of its own.
#pragma once

#include <memory>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/wireframe.h"
#include "luxprobe/model/light.h"
#include "luxprobe/model/mesh.h"

namespace lux {

// Points are offsets from the emitter's centre. geometry.h and units.h say what the functions of the same names give.
class EmitterShape {
 public:
  virtual double shown_area(const Light& light) const = 0;
  virtual double emitting_area(const Light& light) const = 0;
  // Pi times the second of those over the first, or the limit of that at zero size.
  virtual double lumens_per_peak_candela(const Light& light) const = 0;

  virtual double largest_extent(const Light& light) const = 0;
  // Gives a light of no size this largest extent, in the shape's usual proportions.
  virtual void set_extent(Light& light, double extent) const = 0;

  virtual Vec3 nearest_offset(const Light& light, const LightAxes& axes, const Vec3& offset) const = 0;
  // How far it stands out from its centre along a unit vector: its support function.
  virtual double extent_along(const Light& light, const LightAxes& axes, const Vec3& unit) const = 0;

  // To draw it with.
  virtual std::shared_ptr<const Mesh> mesh(const Light& light) const = 0;
  virtual Wireframe wireframe(const Light& light) const = 0;

 protected:
  ~EmitterShape() = default;
};

// A flat emitter shows the whole of a face.
class FlatEmitterShape : public EmitterShape {
 public:
  double emitting_area(const Light& light) const final { return (light.two_sided ? 2 : 1) * shown_area(light); }
  double lumens_per_peak_candela(const Light& light) const final { return light.two_sided ? 2 * pi : pi; }

 protected:
  ~FlatEmitterShape() = default;
};

const EmitterShape& sphere_shape();
const EmitterShape& rect_shape();
const EmitterShape& disk_shape();
const EmitterShape& tube_shape();

// Null for a light that is no emitter.
inline const EmitterShape* emitter_shape(LightType type) {
  switch (type) {
    case LightType::sphere:
      return &sphere_shape();
    case LightType::rect:
      return &rect_shape();
    case LightType::disk:
      return &disk_shape();
    case LightType::tube:
      return &tube_shape();
    case LightType::point:
    case LightType::spot:
    case LightType::directional:
    case LightType::ambient:
    case LightType::environment:
      break;
  }
  return nullptr;
}

// The nearest points of a ball and of a line segment, both centred on the origin.
inline Vec3 limit_length(const Vec3& offset, double radius) {
  const double length = glm::length(offset);
  return length > radius ? offset * (radius / length) : offset;
}
inline Vec3 clamp_along(const Vec3& axis, double length, const Vec3& offset) {
  return axis * glm::clamp(glm::dot(offset, axis), -length / 2, length / 2);
}

}  // namespace lux
