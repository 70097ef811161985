#include "luxprobe/reference/punctual.h"

#include <algorithm>
#include <cmath>
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/colors.h"
#include "luxprobe/reference/photometry.h"

namespace lux::reference {
namespace {

Falloff falloff_of(const Light& light, const Laws& laws) { return laws.falloff.value_or(light.falloff); }

double falloff_factor(const Light& light, double distance, const Laws& laws) {
  const Falloff falloff = falloff_of(light, laws);
  const RangeWindow shape = laws.window.value_or(falloff == Falloff::gltf ? RangeWindow::linear : RangeWindow::squared);
  const double fade = window(shape, range_of(light, laws), distance);
  switch (laws.distance.value_or(falloff == Falloff::classic ? DistanceLaw::classic : DistanceLaw::inverse_square)) {
    case DistanceLaw::softened:
      return fade / (distance * distance + laws.softening * laws.softening);
    case DistanceLaw::classic:
      return fade / std::max(dot(light.attenuation, Vec3(1, distance, distance * distance)), 1e-12);
    case DistanceLaw::power:
      return fade * std::pow(std::max(distance, laws.least_distance), -laws.exponent);
    case DistanceLaw::inverse_square:
      break;
  }
  return fade * (1 / std::max(distance * distance, laws.least_distance * laws.least_distance));
}

}  // namespace

double candela_of(const Light& light) {
  if (has_profile(light)) {
    const ProfileTotals& totals = totals_of(light.profile);
    return totals.peak_candela * (light.lumens ? *light.lumens / totals.lumens : light.intensity);
  }
  return light.lumens ? *light.lumens / (light.type == LightType::spot ? pi : 4 * pi) : light.intensity;
}

Beam beam_at(const Light& light, const Vec3& point, const Laws& laws) {
  if (light.type == LightType::directional) return {-normalize(light.direction), 0, light.intensity};
  const double far = distance(light.position, point);
  if (far < coincident_metres) return {};
  const Vec3 direction = (light.position - point) / far;
  const double share =
      has_profile(light) ? profile_candela(light, -direction) / totals_of(light.profile).peak_candela : 1;
  return {direction, far,
          share * candela_of(light) * falloff_factor(light, far, laws) * cone_factor(light, direction, laws)};
}

double cone_factor(const Light& light, const Vec3& direction, const Laws& laws) {
  if (light.type != LightType::spot) return 1;
  const Vec2 edges = cone_edges(light, laws);
  const double cosine = -dot(direction, normalize(light.direction));
  if (cosine <= edges.x) return 0;
  const double t = std::min((cosine - edges.x) / (edges.y - edges.x), 1.0);
  switch (laws.cone.value_or(static_cast<ConeProfile>(light.cone))) {
    case ConeProfile::linear:
      return t;
    case ConeProfile::smoothstep:
      return t * t * (3 - 2 * t);
    case ConeProfile::rim:  // A spot that is full in every direction has no rim.
      return light.inner_degrees >= 180 ? 1 : 1 - std::pow(1 - t, laws.rim_exponent);
    case ConeProfile::squared:
      break;
  }
  return t * t;
}

Vec2 cone_edges(const Light& light, const Laws& laws) {
  const double outer = std::cos(radians(light.outer_degrees));
  if (laws.cone == ConeProfile::rim) return {outer, 1};
  const double least = laws.least_penumbra.value_or(falloff_of(light, laws) == Falloff::gltf ? 1e-3 : 1e-4);
  return {outer, std::max(std::cos(radians(light.inner_degrees)), outer + least)};
}

std::optional<double> range_of(const Light& light, const Laws& laws) {
  if (light.range || !is_punctual(light.type) || falloff_of(light, laws) != Falloff::windowed) return light.range;
  return std::sqrt(dot(luminance_weights, light.color) * candela_of(light) / light.cutoff_lux);
}

double window(RangeWindow shape, const std::optional<double>& range, double distance) {
  if (!range || shape == RangeWindow::none) return 1;
  if (distance >= *range) return 0;
  const double squared = (distance / *range) * (distance / *range);
  const double left = 1 - squared * squared;
  return shape == RangeWindow::squared ? left * left : left;
}

}  // namespace lux::reference
