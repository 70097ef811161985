#include "luxprobe/reference/sight.h"

namespace lux::reference {
namespace {

void look_at_emitter(const Light& light, const Emitter& emitter, const Vec3& point, Sight& sight) {
  if (emitter.flat() && emitter.height_over(point) == 0) return;
  if (emitter.encloses(point)) {
    sight.kind = Sight::Kind::all_around;
    sight.nits = light.lumens ? *light.lumens / (pi * emitter.area()) : light.intensity;
    return;
  }
  const double gap = distance(point, emitter.nearest_point(point));
  if (emitter.area() == 0 && gap <= coincident_metres + 1e-14 * emitter.reach()) return;
  const double fade = window(light.range, gap) * window(light.range, gap);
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
  const bool end_on = length(cross(emitter.centre - point, emitter.right)) < thick.radius;
  if (emitter.area() == 0 && !emitter.flat() && end_on) return;  // Only the added thickness would show.
  sight.kind = Sight::Kind::outline;
  sight.outline = thick.outline_from(point);
  sight.nits = nits_by_area / thick.area();
  sight.bias = (thick.radius - emitter.radius) / thick.reach();
}

}  // namespace

Source::Source(const Light& described) : light(described) {
  if (is_emitter(light.type)) emitter.emplace(light);
}

Sight sight_of(const Source& source, const Vec3& point) {
  Sight sight;
  if (source.emitter) {
    look_at_emitter(source.light, *source.emitter, point, sight);
  } else if (source.light.type == LightType::ambient) {
    sight.kind = Sight::Kind::all_around;
    sight.nits = source.light.intensity;
  } else {
    sight.kind = Sight::Kind::beam;
    sight.beam = beam_at(source.light, point);
  }
  return sight;
}

}  // namespace lux::reference
