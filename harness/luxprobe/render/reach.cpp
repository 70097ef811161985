#include "luxprobe/render/reach.h"

#include <cmath>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"

namespace lux {
namespace {

bool is_dark(const Light& light) {
  if (light.color == Rgb(0)) return true;
  return (is_placed(light.type) && light.model != Model::wrap ? white_peak_candela(light) : light.intensity) == 0;
}

}  // namespace

ReachTest::ReachTest(const Light& light)
    : light_(light),
      shape_(emitter_shape(light.type)),
      dark_(is_dark(light)),
      cos_outer_(std::cos(radians(light.outer_degrees))),
      extent_(largest_extent(light)) {
  const LightAxes axes = axes_of(light);
  light_.direction = axes.direction;
  light_.right = axes.right;
  light_.range = effective_range(light);
}

Reach ReachTest::operator()(const Vec3& position, const Vec3& normal) const {
  if (dark_) return Reach::dark;
  if (is_all_around(light_.type)) return Reach::reaches;
  if (light_.type == LightType::directional) {
    return dot(normal, light_.direction) < 0 ? Reach::reaches : Reach::behind_surface;
  }
  const Vec3 offset = position - light_.position;
  if (!shines_along(offset)) return Reach::faces_away;
  if (!has_in_range(position)) return Reach::out_of_range;
  const double stands_out = shape_ ? shape_->extent_along(light_, {light_.direction, light_.right}, normal) : 0;
  return stands_out > dot(offset, normal) ? Reach::reaches : Reach::behind_surface;
}

Reach ReachTest::at_best(const Box& box) const {
  if (dark_) return Reach::dark;
  if (!is_placed(light_.type)) return Reach::reaches;
  // In radians, and as a share of a distance. A float's cosine places the rim of a narrow cone no closer than 4e-4.
  constexpr double rounding = 1e-3;
  const Vec3 offset = (box.low + box.high) / 2.0 - light_.position;
  const double metres = length(offset);
  const Vec3 half = (box.high - box.low) / 2.0 + rounding * metres;
  const double radius = length(half);
  const double ahead = dot(offset, light_.direction);

  if (is_flat(light_.type) && !light_.two_sided && ahead < -dot(half, abs(light_.direction))) return Reach::faces_away;
  if (light_.type == LightType::spot && metres > radius) {
    const double off_axis = std::atan2(length(cross(offset, light_.direction)), ahead);
    if (off_axis - std::asin(radius / metres) > radians(light_.outer_degrees)) return Reach::faces_away;
  }
  const double nearest = length(max(abs(offset) - half, 0.0)) - extent_;
  return light_.range && nearest > *light_.range ? Reach::out_of_range : Reach::reaches;
}

bool ReachTest::shines_along(const Vec3& offset) const {
  const double ahead = dot(offset, light_.direction);
  if (light_.type == LightType::spot) return ahead > cos_outer_ * length(offset);
  if (!is_flat(light_.type)) return true;
  return light_.two_sided ? ahead != 0 : ahead > 0;
}

bool ReachTest::has_in_range(const Vec3& position) const {
  if (!light_.range) return true;
  // Most points are settled by the distance to the centre, which is much cheaper.
  const double beyond = distance(position, light_.position) - *light_.range;
  return beyond < 0 || (beyond < extent_ && distance(position, nearest_point(light_, position)) < *light_.range);
}

std::string_view explain(Reach reach, LightType type) {
  switch (reach) {
    case Reach::nothing_in_view:
      return "nothing in view takes light";
    case Reach::dark:
      return "its intensity, colour or size is zero";
    case Reach::faces_away:
      return type == LightType::spot ? "nothing in view is inside its cone" : "it faces away from everything in view";
    case Reach::out_of_range:
      return "what it shines toward is beyond its range";
    default:
      return "it is behind every surface that it shines toward";
  }
}

}  // namespace lux
