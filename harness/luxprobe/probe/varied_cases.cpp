#include "luxprobe/probe/varied_cases.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/geometry.h"

namespace lux {

using reference::Interval;
using reference::Placement;
using reference::RandomCases;

namespace {

// Slivers, lines and stubs, edge on and end on too; cones from a pencil to past a hemisphere, with soft edges and hard
// ones.
void vary_proportions(RandomCases& random, Light& light, Extras extras) {
  const bool has_length = light.type == LightType::rect || light.type == LightType::tube;
  if (has_length && random.uniform() < 0.25) {
    double& side = *random.one_of({&light.width, &light.height, &light.radius, &light.length});
    side *= random.one_of({extras == Extras::with ? 0 : 1e-3, 0.01, 0.1});
    light.lumens = 1;
  }
  if (is_emitter(light.type) && light.length < 1 && random.uniform() < 0.15) {
    light.direction = random.around(-light.position, random.log_uniform({0.01, 0.3}));
    light.right = glm::normalize(light.position - glm::dot(light.position, light.direction) * light.direction);
  }
  const bool hard = random.uniform() < 0.3;
  light.outer_degrees = hard ? random.log_uniform({1, 120}) : random.uniform({30, 90});
  light.inner_degrees = hard ? light.outer_degrees : random.uniform({0, light.outer_degrees - 15});
  if (light.type == LightType::spot && light.outer_degrees > 45) {
    light.direction = random.around(-light.position, random.uniform({-0.6, 1}));
  }
  // A hard edge is at most 0.001 wide in cosine, and would magnify rounding. spot_cone looks there.
  const double past_edge = -glm::dot(light.position, light.direction) - std::cos(radians(light.outer_degrees));
  if (hard && past_edge > -1e-5 && past_edge < 1.01e-3) light.inner_degrees = light.outer_degrees = 150;
  if (!is_punctual(light.type)) return;
  light.range = 30;
  light.falloff = random.one_of({Falloff::windowed, Falloff::gltf, Falloff::classic});
  light.cone = random.one_of({Cone::squared, Cone::linear, Cone::smoothstep});
}

// Turns a case so that its normal is exactly one of the six axes, and its view lies in the plane of two of them.
void align_with_axes(RandomCases& random, Case& one) {
  const Vec3 normal = one.surface.normal;
  const Vec3 side = glm::normalize(glm::cross(normal, one.surface.view));
  // One draw a statement: compilers take the operands of a product in different orders.
  Vec3 z = random.one_of({Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)});
  z *= random.one_of({1.0, -1.0});
  const Vec3 y(z.y, z.z, z.x);
  for (Vec3* v : {&one.light.position, &one.light.direction, &one.light.right, &one.surface.view}) {
    *v = glm::dot(*v, glm::cross(side, normal)) * glm::cross(y, z) + glm::dot(*v, side) * y + glm::dot(*v, normal) * z;
  }
  one.surface.normal = z;
}

}  // namespace

// Without `volatile`, GCC 12 vectorises the two conversions and then drops both.
Vec3 as_floats(Vec3 position) {
  for (const int axis : {0, 1, 2}) {
    const volatile auto rounded = static_cast<float>(position[axis]);
    position[axis] = rounded;
  }
  return position;
}

std::vector<Case> plain_cases(RandomCases& random, LightType type, const Interval& half_size, Extras extras) {
  std::vector<Case> cases;
  while (cases.size() < 512) {
    const bool grazing = random.uniform() < 0.25;
    const bool on_horizon = half_size.high > 0.1 && random.uniform() < 0.2;
    Case one =
        random.next({.type = type,
                     .half_size = half_size,
                     .roughness = {grazing ? 0.3 : 0, grazing ? 1 : random.one_of({0.2, 1.0, 1.0})},
                     .view_cosine = grazing ? Interval{0.003, 0.2} : Interval{0.2, 1},
                     .placement = on_horizon ? Placement::on_horizon
                                             : random.one_of({Placement::above_horizon, Placement::in_highlight})});
    vary_proportions(random, one.light, extras);
    if (on_horizon || glm::dot(one.light.position, one.surface.normal) > 0.003) cases.push_back(one);
  }
  return cases;
}

std::vector<Case> dressed(RandomCases& random, std::vector<Case> cases, Extras extras) {
  const auto color = [&] {
    return Rgb{random.uniform({0.02, 1}), random.uniform({0.02, 1}), random.uniform({0.02, 1})};
  };
  for (Case& one : cases) {
    auto& [light, surface] = one;
    if (random.uniform() < 0.3) align_with_axes(random, one);
    const double scale = random.log_uniform({0.03, 1e4});
    for (double* size : {&light.width, &light.height, &light.radius, &light.length}) *size *= scale;
    const double from_origin = scale * random.log_uniform({0.01, 1});
    surface.position = as_floats(from_origin * random.direction());
    light.position = as_floats(surface.position + scale * light.position);
    surface.f0 = color() - 0.02;
    light.color = color();
    light.color *= random.one_of({Rgb(1), Rgb(1), Rgb(0, 1, 4), Rgb(3, 0, 1), Rgb(1, 1, 0)});
    // Near enough the lux at the surface, and within what the host takes.
    const double candela = random.log_uniform({1e-6, 1e8}) * (is_placed(light.type) ? scale * scale : 1);
    light.intensity = std::min(candela / (is_emitter(light.type) ? shown_area(light) : 1), 1e14);
    if (light.lumens) light.lumens = shown_area(light) > 0 ? std::nullopt : std::optional(std::min(candela, 1e13));
    const bool extra = extras == Extras::with;
    if (light.range || (extra && random.uniform() < 0.5)) light.range = scale * random.log_uniform({1.2, 30});
    light.two_sided = extra && is_flat(light.type) && random.uniform() < 0.7;
    if (is_flat(light.type) && random.uniform() < 0.25) light.direction = -light.direction;
  }
  return cases;
}

}  // namespace lux
