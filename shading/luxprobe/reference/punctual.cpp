#include "luxprobe/reference/punctual.h"

#include <algorithm>
#include <cmath>

namespace lux::reference {
namespace {

double candela_of(const Light& light) {
  return light.lumens ? *light.lumens / (light.type == LightType::spot ? pi : 4 * pi) : light.intensity;
}

double falloff_factor(const Light& light, double distance) {
  const double inverse_square = 1 / std::max(distance * distance, 0.01 * 0.01);
  const double fade = window(range_of(light), distance);
  if (light.falloff == Falloff::gltf) return fade * inverse_square;
  if (light.falloff == Falloff::windowed) return fade * fade * inverse_square;
  return fade * fade / std::max(dot(light.attenuation, Vec3(1, distance, distance * distance)), 1e-12);
}

}  // namespace

Beam beam_at(const Light& light, const Vec3& point) {
  if (light.type == LightType::directional) return {-normalize(light.direction), 0, light.intensity};
  const double far = distance(light.position, point);
  if (far < coincident_metres) return {};
  const Vec3 direction = (light.position - point) / far;
  return {direction, far, candela_of(light) * falloff_factor(light, far) * cone_factor(light, direction)};
}

double cone_factor(const Light& light, const Vec3& direction) {
  if (light.type != LightType::spot) return 1;
  const Vec2 edges = cone_edges(light);
  const double t = std::clamp((-dot(direction, normalize(light.direction)) - edges.x) / (edges.y - edges.x), 0.0, 1.0);
  if (light.cone == Cone::smoothstep) return t * t * (3 - 2 * t);
  return light.cone == Cone::linear ? t : t * t;
}

Vec2 cone_edges(const Light& light) {
  const double outer = std::cos(radians(light.outer_degrees));
  const double least_rim = light.falloff == Falloff::gltf ? 1e-3 : 1e-4;
  return {outer, std::max(std::cos(radians(light.inner_degrees)), outer + least_rim)};
}

std::optional<double> range_of(const Light& light) {
  if (light.range || !is_punctual(light.type) || light.falloff != Falloff::windowed) return light.range;
  return std::sqrt(dot(Rgb(0.2126, 0.7152, 0.0722), light.color) * candela_of(light) / light.cutoff_lux);
}

double window(const std::optional<double>& range, double distance) {
  if (!range) return 1;
  if (distance >= *range) return 0;
  const double squared = (distance / *range) * (distance / *range);
  return 1 - squared * squared;
}

}  // namespace lux::reference
