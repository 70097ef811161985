// The other probes each look for a fault that somebody thought of. This one varies everything at once, and judges each
// case by its own relative error, so that a fault in any corner fails however dim or rare that corner is.
#include <algorithm>
#include <cmath>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

using reference::Interval;
using reference::Placement;
using reference::RandomCases;

// What an emitter may have that many engines do not support: no width, a range, or a second side.
enum class Extras { without, with };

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

// White, and 1 m from the origin. Floats could place neither a sharp highlight at a grazing view, nor a small light
// within 0.003 rad of the horizon, so there are none.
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

// Turns a case so that its normal is exactly one of the six axes, and its view lies in the plane of two of them.
void align_with_axes(RandomCases& random, Case& one) {
  const Vec3 normal = one.surface.normal;
  const Vec3 side = glm::normalize(glm::cross(normal, one.surface.view));
  const Vec3 z = random.one_of({1.0, -1.0}) * random.one_of({Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)});
  const Vec3 y(z.y, z.z, z.x);
  for (Vec3* v : {&one.light.position, &one.light.direction, &one.light.right, &one.surface.view}) {
    *v = glm::dot(*v, glm::cross(side, normal)) * glm::cross(y, z) + glm::dot(*v, side) * y + glm::dot(*v, normal) * z;
  }
  one.surface.normal = z;
}

// The same geometry at another scale and place, with another colour, brightness, range, material and back.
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
    surface.position = glm::vec3(from_origin * random.direction());  // As floats, which is what the shader gets.
    light.position = glm::vec3(surface.position + scale * light.position);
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

// A fitted highlight has an error of its own, but that follows from the plain geometry alone and is linear in f0. So
// each plain case's error is carried over to its dressed twin, and what then remains must be rounding.
void check_fitted_highlight(Probe& probe, RandomCases& random, LightType type, Extras extras) {
  const std::vector<Case> cases = plain_cases(random, type, {0.01, 10}, extras);
  const std::vector<Case> twins = dressed(random, cases, extras);
  const Frame& plain = probe.measure("plain", cases, Output::specular);
  const Frame& frame = probe.measure("dressed", twins, Output::specular);
  const std::vector<reference::Estimate> matte = reference::evaluate(twins, {.specular = false});
  Values errors, departures;
  for (const std::size_t i : frame.judged()) {
    const auto at_f0 = [&](const Rgb& value) {
      return glm::mix(Rgb(value.g), Rgb(value.r), (twins[i].surface.f0 - 0.04) / 0.96);
    };
    const Rgb carried = frame.reference[i] * at_f0(plain.rendered[i]) / glm::max(at_f0(plain.reference[i]), 1e-300);
    const Rgb scale = glm::max(frame.scale[i], 1e-300);
    errors.push_back(glm::abs(frame.rendered[i] - frame.reference[i]) / glm::max(scale, matte[i].facing));
    departures.push_back(glm::abs(frame.rendered[i] - carried) / glm::max(scale, 0.1 * matte[i].facing));
  }
  const auto far_off = std::ranges::count_if(errors, [](const Rgb& error) { return !(peak({error}) < 0.2); });
  probe.expect("cases that are 20% off", static_cast<double>(far_off) / static_cast<double>(errors.size()), "of all")
      .below(0.01, "the published LTC tables are that far off on average at grazing views; here it must be rare");
  probe.expect_peak("worst case", frame, errors, "of the highlight or of white matte, if brighter")
      .below(0.5, "a highlight that is lost or doubled is off by 1");
  probe.expect_peak("worst change from its plain twin", frame, departures, "relative error")
      .below(2 * tolerance::point_specular.relative, tolerance::point_specular.basis);
}

void check_type(Probe& probe, LightType type, Extras extras) {
  RandomCases random(extras == Extras::with ? 9 : 8);
  const auto check = [&](Output output, const Interval& half_size, const Tolerance& tolerance) {
    std::vector<Case> cases = dressed(random, plain_cases(random, type, half_size, extras), extras);
    for (auto& [light, surface] : cases) {  // Mapped normals often face away from the eye.
      if (surface.roughness > 0.3 && random.uniform() < 0.1) surface.view = glm::reflect(surface.view, surface.normal);
    }
    probe.expect_match("every case", probe.measure("cases", cases, output), tolerance);
  };
  const bool emitter = is_emitter(type);
  probe.section("diffuse", [&] {
    check(Output::diffuse, {1e-4, 10}, emitter ? tolerance::exact_diffuse : tolerance::arithmetic);
  });
  probe.section(emitter ? "tiny, specular" : "specular",
                [&] { check(Output::specular, {1e-6, 1e-5}, tolerance::point_specular); });
  if (emitter) probe.section("specular", [&] { check_fitted_highlight(probe, random, type, extras); });
}

void whole_domain(Probe& probe) {
  for (const std::string_view name : names_of<LightType>) {
    const auto type = from_name<LightType>(name, "type");
    probe.section(name, [&] {
      check_type(probe, type, Extras::without);
      if (is_emitter(type)) probe.section("with extras", [&] { check_type(probe, type, Extras::with); });
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"whole_domain",
       "Both lobes are right for every kind of light, colour, brightness, scale, normal, view and roughness.",
       "the reference, case by case, on seeded random cases"},
      lux::whole_domain);
}
