#include "luxprobe/reference/random_occluders.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "luxprobe/reference/emitter.h"

namespace lux::reference {
namespace {

void add_quad(const Vec3& centre, const Vec3& across, const Vec3& along, std::vector<Triangle>& triangles) {
  triangles.push_back({centre - across - along, centre + across - along, centre + across + along});
  triangles.push_back({centre - across - along, centre + across + along, centre - across + along});
}

void add_ball(const Vec3& centre, double radius, std::vector<Triangle>& triangles) {
  constexpr int rings = 24;
  const auto at = [&](int ring, int segment) {
    const double polar = pi * ring / rings;
    const double azimuth = pi * (segment % (2 * rings)) / rings;
    return centre +
           radius * Vec3(std::sin(polar) * std::cos(azimuth), std::sin(polar) * std::sin(azimuth), std::cos(polar));
  };
  for (int ring = 0; ring < rings; ++ring) {
    for (int segment = 0; segment < 2 * rings; ++segment) {
      triangles.push_back({at(ring, segment), at(ring + 1, segment), at(ring + 1, segment + 1)});
      triangles.push_back({at(ring, segment), at(ring + 1, segment + 1), at(ring, segment + 1)});
    }
  }
}

}  // namespace

Case cluttered_case(RandomCases& random, LightType type, Clutter clutter) {
  const Placement placement = random.one_of({Placement::above_horizon, Placement::in_highlight});
  Case made = random.next({.type = type, .placement = placement});
  Light& light = made.light;
  if (type == LightType::directional) light.angle_degrees = random.log_uniform({0.5, 30});
  const Vec3 toward = is_placed(type) ? light.position : -normalize(light.direction);
  const double spread = is_emitter(type)  ? std::min(Emitter(light).reach(), 0.6)
                        : is_placed(type) ? 0.3
                                          : radians(light.angle_degrees) / 2;

  // Somewhere in the way, about as large as the light looks from the surface.
  const double depth = clutter == Clutter::contact ? random.log_uniform({1e-3, 1e-2}) : random.uniform({0.1, 0.6});
  const double size = depth * spread;
  const auto nearby = [&](double share) {
    const Vec3 way = random.direction();  // Apart, since compilers take two draws in one expression in either order.
    return depth * toward + share * size * random.uniform() * way;
  };
  const Vec3 facing = random.around(toward, random.uniform({0.6, 1}));
  const Vec3 across = random.around(facing, 0);
  const Vec3 along = cross(facing, across);

  std::vector<Triangle> triangles;
  if (clutter == Clutter::edge || clutter == Clutter::contact) {
    add_quad(nearby(0.5) + size * across, size * across, 2 * size * along, triangles);
  } else if (clutter == Clutter::slats) {
    const int count = static_cast<int>(random.uniform({3, 13}));
    const Vec3 pitch = across * (2 * size / count);
    const Vec3 first = nearby(0.3) - size * across;
    for (int i = 0; i < count; ++i) add_quad(first + (i + 0.5) * pitch, 0.25 * pitch, 2 * size * along, triangles);
  } else if (clutter == Clutter::leaves) {
    triangles.resize(static_cast<std::size_t>(random.uniform({20, 61})));
    for (Triangle& leaf : triangles) {
      const Vec3 middle = nearby(1.2);
      for (Vec3& corner : leaf) corner = middle + 0.25 * size * random.direction();
    }
  } else if (clutter == Clutter::piercing) {
    triangles.resize(2);
    for (Triangle& sheet : triangles) {
      const Vec3 middle = toward + 0.05 * spread * random.direction();
      const Vec3 normal = random.direction();
      for (Vec3& corner : sheet) corner = middle + 3 * spread * random.around(normal, 0);
    }
  } else {
    add_ball(nearby(1), 0.6 * size, triangles);
  }
  if (clutter == Clutter::contact) {
    const Vec3 ahead = random.around(made.surface.normal, 0);
    add_quad(random.uniform() * ahead, 3.0 * ahead, 3.0 * cross(made.surface.normal, ahead), triangles);
  }
  light.occluders = std::make_shared<const Occluders>(Occluders{std::move(triangles)});
  return made;
}

}  // namespace lux::reference
