#include "luxprobe/reference/sight.h"

#include <algorithm>
#include <cmath>
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/colors.h"
#include "luxprobe/reference/tint.h"

namespace lux::reference {
namespace {

void look_at_emitter(const Light& light, const Emitter& emitter, const Vec3& point, const Laws& laws, Sight& sight) {
  if (emitter.flat() && emitter.height_over(point) == 0) return;
  if (emitter.encloses(point)) {
    sight.kind = Sight::Kind::all_around;
    sight.nits = light.lumens ? *light.lumens / (pi * emitter.area()) : light.intensity;
    return;
  }
  const double gap = distance(point, emitter.nearest_point(point));
  if (emitter.area() == 0 && gap <= coincident_metres + 1e-14 * emitter.reach()) return;
  const double ranged = laws.emitter_range == RangeOrigin::centre ? distance(point, emitter.centre) : gap;
  const double fade = window(laws.emitter_window, light.range, ranged);
  const double nits_by_area = fade * (light.lumens ? *light.lumens / pi : light.intensity * emitter.area());
  if (nits_by_area == 0) return;

  if (emitter.is_point_from(gap)) {
    const double far = distance(emitter.centre, point);
    const Vec3 direction = (emitter.centre - point) / far;
    sight.kind = Sight::Kind::beam;
    sight.beam = {direction, far, nits_by_area * emitter.share_shown(-direction) / (far * far)};
    sight.bias = emitter.reach() / far;
    return;
  }
  const Emitter thick = emitter.resolvable_from(gap);
  sight.outline = thick.outline_from(point);
  if (sight.outline.empty()) return;
  if (laws.tube == TubeShape::open_cylinder) sight.dark_part = thick.dark_part_from(point);
  sight.nits = nits_by_area / thick.area();
  if (thick.radius > emitter.radius && !emitter.flat()) {  // The thicker ends must not show more than the true ones.
    const Vec3 toward = normalize(point - emitter.nearest_on_axis(point));
    sight.nits *= emitter.share_shown(toward) / thick.share_shown(toward);
    sight.bias = (thick.radius - emitter.radius) / std::max(thick.reach(), gap);
  }
  if (sight.nits > 0) sight.kind = Sight::Kind::outline;
}

// A disk in the sky, of the luminance that gives its lux to a surface that faces it.
void look_at_sun(const Light& sun, Sight& sight) {
  const double half_angle = radians(sun.angle_degrees) / 2;
  const Vec3 toward = -normalize(sun.direction);
  sight.kind = Sight::Kind::outline;
  sight.outline.add(circle(std::cos(half_angle) * toward, toward, std::sin(half_angle)));
  sight.nits = sun.intensity / (pi * std::sin(half_angle) * std::sin(half_angle));
}

}  // namespace

Vec3 rescaled_by_exponent(const Vec3& direction) {
  const double largest = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
  int exponent = 0;
  std::frexp(largest, &exponent);
  return {std::ldexp(direction.x, -exponent), std::ldexp(direction.y, -exponent), std::ldexp(direction.z, -exponent)};
}

Source::Source(const Light& described, const Laws& laws) : light(described) {
  light.direction = rescaled(light.direction);
  light.right = rescaled(light.right);
  if (light.lumens && is_textured(light)) *light.lumens /= dot(luminance_weights, image_mean(light));
  if (is_emitter(light.type)) emitter.emplace(light, laws);
}

Sight sight_of(const Source& source, const Vec3& point, const Laws& laws) {
  Sight sight;
  if (source.emitter) {
    look_at_emitter(source.light, *source.emitter, point, laws, sight);
  } else if (is_all_around(source.light.type)) {
    sight.kind = Sight::Kind::all_around;
    sight.nits = source.light.intensity;
  } else if (source.light.type == LightType::directional && radians(source.light.angle_degrees) > 1e-6) {
    look_at_sun(source.light, sight);
  } else {
    sight.kind = Sight::Kind::beam;
    sight.beam = beam_at(source.light, point, laws);
  }
  return sight;
}

}  // namespace lux::reference
