#include "luxprobe/reference/quadrature.h"

#include <algorithm>

#include "luxprobe/reference/cubature.h"
#include "luxprobe/reference/sight.h"

namespace lux::reference {

std::vector<Light> as_point_lights(const Light& light, const Surface& surface, double relative_error,
                                   const Laws& laws) {
  const Source source(light, laws);
  if (!source.emitter) return {light};

  std::vector<Light> points;
  const auto add = [&](const Vec3& direction, double distance, double lux) {
    const double far = std::max(distance, 0.1);  // Clear of the clamps that engines put on the inverse square.
    points.push_back({.position = surface.position + far * direction,
                      .intensity = lux * far * far,
                      .color = light.color,
                      .falloff = Falloff::gltf});
  };
  const Sight sight = sight_of(source, surface.position, laws);
  if (sight.kind == Sight::Kind::beam) add(sight.beam.direction, sight.beam.distance, sight.beam.lux);
  if (sight.kind == Sight::Kind::beam || sight.kind == Sight::Kind::nothing) return points;

  Response response(surface, laws);
  response.pair_with_diffuse();
  const Vec3& normal = response.basis().z;
  const bool inside = sight.kind == Sight::Kind::all_around;
  const Outline outline = inside ? hemisphere(normal) : above_horizon(sight.outline, normal);
  const auto cover = [&](const Outline& part, double nits) {
    for (const Node& node : nodes(part, response, relative_error)) {
      add(node.direction, inside ? 0 : source.emitter->ray_length(surface.position, node.direction),
          nits * node.solid_angle);
    }
  };
  cover(outline, sight.nits);
  cover(above_horizon(sight.dark_part, normal), -sight.nits);
  return points;
}

}  // namespace lux::reference
