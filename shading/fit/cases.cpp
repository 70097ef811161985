#include "fit/cases.h"

#include <algorithm>
#include <cmath>

namespace lux::fit {
namespace {

constexpr Vec3 normal{0, 0, 1};

}  // namespace

Surface surface_with(double roughness, double view_degrees) {
  const double angle = radians(view_degrees);
  return {.view = {std::sin(angle), 0, std::cos(angle)}, .roughness = roughness, .f0 = test_f0};
}

// Reflects the view in a visible microfacet (Dupuy and Benyoub 2023).
Vec3 CaseMaker::in_lobe(const Surface& surface) {
  const Vec3 stretch{surface.roughness * surface.roughness, surface.roughness * surface.roughness, 1};
  const Vec3 view = normalize(surface.view * stretch);
  while (true) {
    const Vec3 facet = normalize((view + random_.around(normal, random_.uniform({-view.z, 1}))) * stretch);
    const Vec3 direction = reflect(-surface.view, facet);
    if (direction.z > 0) return direction;
  }
}

// With half sizes between the two given. Most tubes are slender, but some are as thick as they are long.
Light CaseMaker::sized(LightType type, double least, double most) {
  const double first = random_.log_uniform({least, most});
  const double second = random_.log_uniform({least, most});
  if (type == LightType::rect) return {.type = type, .width = 2 * first, .height = 2 * second};
  if (type == LightType::disk) return {.type = type, .radius = first};
  if (type == LightType::sphere) return {.type = type, .radius = first / std::hypot(1.0, first)};
  return {.type = type, .radius = std::min(first, 1.0) * random_.log_uniform({0.01, 0.4}), .length = 2 * first};
}

Light CaseMaker::upright(LightType type) {
  Light light = sized(type, 0.1, 2.5);
  light.direction = -random_.around(normal, 0);
  light.right = type == LightType::tube && random_.uniform() < 0.5 ? normal : cross(normal, light.direction);
  const double half_height = 0.5 * (light.height + light.length * light.right.z) + light.radius;
  const double gap = std::max(random_.uniform({-1.5, 1.5}), 0.0);
  const double distance = light.radius + random_.log_uniform({0.2, 5});
  light.position = distance * random_.around(-light.direction, random_.uniform({0.5, 1}));
  light.position.z = half_height + gap;
  return light;
}

// A third each straddle the lobe's ridge, stand where it is bright, and stand anywhere around.
Light CaseMaker::low(LightType type, const Surface& surface) {
  Light light = sized(type, 0.02, 6);
  const Vec2 heading = normalize(Vec2(random_.one_of({Vec3(-1, 0, 0), in_lobe(surface), random_.direction()})));
  const double aside = random_.uniform() * std::min(light.radius + 0.5 * (light.width + light.length), 1.0);
  light.position = normalize(Vec3(heading, 0) + aside * random_.around(normal, 0));

  enum class Pose { standing, tilted, lying };
  const Pose pose = random_.one_of({Pose::standing, Pose::standing, Pose::tilted, Pose::tilted, Pose::lying});
  light.direction = pose == Pose::lying ? -normal : random_.around(-light.position, random_.uniform({0.1, 1}));
  if (pose == Pose::standing) light.direction = normalize(Vec3(Vec2(light.direction), 0));
  light.right = pose == Pose::standing ? cross(normal, light.direction) : random_.around(light.direction, 0);
  light.two_sided = true;

  const Vec2 rise = abs(Vec2(light.right.z, cross(light.right, light.direction).z));
  const double half_height = 0.5 * dot(rise, Vec2(light.width + light.length, light.height)) +
                             light.radius * (type == LightType::disk ? length(rise) : 1);
  light.position.z = random_.log_uniform({0.003, 0.5}) - half_height;
  return light;
}

Light CaseMaker::emitter(LightType type, Placement placement, const Surface& surface) {
  if (placement == Placement::enclosing) return {.type = LightType::sphere, .radius = 1};
  if (placement == Placement::upright) return upright(type);
  if (placement == Placement::low) return low(type, surface);

  Light light = placement == Placement::small  ? sized(type, 0.005, 0.05)
                : placement == Placement::huge ? sized(type, 1, 10)
                                               : sized(type, 0.05, 1);
  const bool aimed = placement == Placement::in_lobe || placement == Placement::small;
  light.position = aimed ? in_lobe(surface) : random_.around(normal, random_.uniform());
  light.direction = random_.around(-light.position, std::cos(radians(random_.uniform({0, 75}))));
  light.right = random_.around(light.direction, 0);
  return light;
}

}  // namespace lux::fit
