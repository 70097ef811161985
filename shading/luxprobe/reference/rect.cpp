// A rect, whose outline is its four sides.
#include <algorithm>
#include <array>

#include "luxprobe/reference/shape.h"

namespace lux::reference {
namespace {

class Rect final : public FlatShape {
  double face_area(const Emitter& rect) const override { return 4 * rect.half_width * rect.half_height; }

  Vec3 nearest_point(const Emitter& rect, const Vec3& point) const override {
    const double rise = std::clamp(dot(point - rect.centre, rect.up), -rect.half_height, rect.half_height);
    return rect.nearest_on_axis(point) + rise * rect.up;
  }

  Outline outline_from(const Emitter& rect, const Vec3& point) const override {
    const Vec3 middle = rect.centre - point;
    const Vec3 x = rect.half_width * rect.right;
    const Vec3 y = side_away_from(rect, point) * rect.half_height * rect.up;
    const std::array corners{middle - x - y, middle + x - y, middle + x + y, middle - x + y};
    Outline outline;
    for (std::size_t i = 0; i < corners.size(); ++i)
      outline.add(segment(corners[i], corners[(i + 1) % corners.size()]));
    return outline;
  }
};

}  // namespace

const Shape& rect_shape() {
  static constexpr Rect shape;
  return shape;
}

}  // namespace lux::reference
