#include "luxprobe/reference/photometry.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "luxprobe/model/derived.h"
#include "luxprobe/model/profile.h"

namespace lux::reference {
namespace {

struct Between {
  std::size_t first;
  double share;
};

Between between(const std::vector<double>& angles, double angle) {
  const auto next = std::upper_bound(angles.begin() + 1, angles.end() - 1, angle);
  return {static_cast<std::size_t>(next - angles.begin()) - 1, (angle - next[-1]) / (next[0] - next[-1])};
}

double candela_at(const Profile& profile, double vertical, double horizontal) {
  const auto [v, down] = between(profile.vertical, vertical);
  const auto [h, round] = between(profile.horizontal, horizontal);
  if (down < 0 || down > 1 || round < 0 || round > 1) return 0;
  return std::lerp(std::lerp(profile.at(h, v), profile.at(h, v + 1), down),
                   std::lerp(profile.at(h + 1, v), profile.at(h + 1, v + 1), down), round);
}

// By Gauss's two-point rule, on steps of at most two degrees that end at each measurement: pairs of angle and weight.
std::vector<Vec2> rule_over(const std::vector<double>& angles) {
  std::vector<Vec2> rule;
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const double steps = std::ceil((angles[i] - angles[i - 1]) / 2);
    const double step = (angles[i] - angles[i - 1]) / steps;
    for (int k = 0; k < steps; ++k) {
      for (const double side : {-1.0, 1.0}) {
        rule.emplace_back(angles[i - 1] + step * (k + 0.5 + side / std::sqrt(12.0)), radians(step) / 2);
      }
    }
  }
  return rule;
}

ProfileTotals add_up(const Profile& profile) {
  ProfileTotals totals{.peak_candela = std::ranges::max(profile.candela)};
  const std::vector<Vec2> verticals = rule_over(profile.vertical);
  for (const Vec2& h : rule_over(profile.horizontal)) {
    for (const Vec2& v : verticals) {
      const double girth = profile.type == Profile::Type::c ? std::sin(radians(v.x)) : std::cos(radians(h.x));
      totals.lumens += candela_at(profile, v.x, h.x) * girth * v.y * h.y;
    }
  }
  return totals;
}

}  // namespace

double profile_candela(const Light& light, const Vec3& leaving) {
  const Vec3 aim = normalize(light.direction);
  const Vec3 side = normalize(cross(light.right, aim));
  const Vec3 local(dot(leaving, cross(aim, side)), dot(leaving, side), dot(leaving, aim));
  if (light.profile->type == Profile::Type::b) {
    return candela_at(*light.profile, degrees(std::atan2(local.x, local.z)),
                      degrees(std::atan2(-local.y, std::hypot(local.x, local.z))));
  }
  const double turn = degrees(std::atan2(local.y, local.x));
  return candela_at(*light.profile, degrees(std::atan2(std::hypot(local.x, local.y), local.z)),
                    turn < 0 ? turn + 360 : turn);
}

const ProfileTotals& totals_of(const std::shared_ptr<const Profile>& profile) { return derived<add_up>(profile); }

}  // namespace lux::reference
