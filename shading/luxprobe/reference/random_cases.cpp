#include "luxprobe/reference/random_cases.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/reference/outline.h"

namespace lux::reference {

// SplitMix64 (Steele, Lea and Flood 2014).
double RandomCases::uniform(const Interval& interval) {
  std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return std::lerp(interval.low, interval.high, static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53);
}

double RandomCases::log_uniform(const Interval& interval) {
  return interval.low * std::pow(interval.high / interval.low, uniform());
}

Vec3 RandomCases::direction() { return around({0, 0, 1}, uniform({-1, 1})); }

Vec3 RandomCases::around(const Vec3& axis, double cosine) {
  const Vec3 x = perpendicular(axis);
  const double turn = uniform({0, 2 * pi});
  return cosine * axis + std::sqrt(1 - cosine * cosine) * (std::cos(turn) * x + std::sin(turn) * cross(axis, x));
}

Vec3 RandomCases::toward_light(const Domain& domain, const Surface& surface, double half_size) {
  if (domain.placement == Placement::above_horizon) return around(surface.normal, uniform());
  if (domain.placement == Placement::on_horizon) {
    return around(surface.normal, uniform({-0.3, 0.5}) * std::min(half_size, 1.0));
  }
  while (true) {  // The view, mirrored in a normal drawn from GGX.
    const double share = uniform();
    const double slope = surface.roughness * surface.roughness * std::sqrt(share / (1 - share));
    const Vec3 light = reflect(-surface.view, around(surface.normal, 1 / std::hypot(1.0, slope)));
    if (dot(light, surface.normal) > 0) return light;
  }
}

Case RandomCases::next(const Domain& domain) {
  Surface surface{.normal = direction(), .roughness = uniform(domain.roughness), .f0 = {1, 0.04, 0.5}};
  surface.view = around(surface.normal, uniform(domain.view_cosine));

  const double half_size = log_uniform(domain.half_size);
  Light light{.type = domain.type, .position = toward_light(domain, surface, half_size)};
  const double tilt =
      light.type == LightType::directional ? 0 : uniform({0, light.type == LightType::spot ? 45. : 75.});
  light.direction = around(-light.position, std::cos(radians(tilt)));
  light.right = around(light.direction, 0);
  const LightTraits::Properties has = traits_of(light.type).has;
  if (has.width) {
    light.width = 2 * half_size;
    light.height = 2 * std::clamp(half_size * log_uniform({0.1, 10}), domain.half_size.low, domain.half_size.high);
  } else if (has.radius && is_flat(light.type)) {
    light.radius = half_size;
  } else if (has.radius) {
    light.radius = half_size / std::hypot(1.0, half_size);  // It looks as large as a disk that faces the surface.
  } else if (has.length) {
    light.length = 2 * half_size;
    light.radius = std::min(half_size, 0.4) * log_uniform({0.02, 0.5});
  }
  return {light, surface};
}

std::vector<Case> RandomCases::take(std::size_t count, const Domain& domain) {
  std::vector<Case> cases(count);
  for (Case& one : cases) one = next(domain);
  return cases;
}

}  // namespace lux::reference
