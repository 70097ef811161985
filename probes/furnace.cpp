// Under a uniform sky the shape of a lobe stops mattering, and what is left is its albedo. That isolates the magnitude
// of a fit and its Fresnel term. The sky is made in every way that emitters allow.
#include <algorithm>
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Tolerance albedo{.relative = 0.01, .basis = "the least step of brightness that the eye can see"};
constexpr double roughnesses[] = {0.045, 0.1, 0.17, 0.25, 0.34, 0.43, 0.52, 0.61, 0.7, 0.8, 0.9, 1};
constexpr double view_degrees[] = {0, 15, 30, 45, 55, 65, 72, 78, 82, 85};

// A row for each view, and a column for each roughness.
std::vector<Case> under(const Light& light) {
  std::vector<Case> cases;
  for (const double view : view_degrees) {
    const Vec3 eye(0.8 * std::sin(radians(view)), 0.6 * std::sin(radians(view)), std::cos(radians(view)));
    for (const double roughness : roughnesses) {
      cases.push_back({light, {.view = eye, .roughness = roughness, .f0 = {1, 0.5, 0.04}}});
    }
  }
  return cases;
}

void check_sky(Probe& probe, const Light& light) {
  probe.allow_restaging(2);
  const Frame& frame = probe.measure("sky", under(light), Output::specular, std::size(roughnesses));
  probe.expect_match("albedo", frame, albedo);
  probe.expect("greatest albedo", peak(frame.rendered))
      .if_black(0)
      .on_any_cases()
      .ideally(1)
      .below(1 + albedo.relative, "a surface makes no light");
  // Head on and at roughness 1 the lobe is 1 / (2 pi (1 + n.l)), whose integral with the cosine is 1 - ln 2.
  probe.expect("rough metal, head on", frame.rendered[std::size(roughnesses) - 1].r).near(1 - std::log(2), albedo);
}

// The ceiling and four walls of a room. The walls reach below the horizon, and must tile the sky with no gap or
// overlap.
void check_room(Probe& probe) {
  std::vector<Case> cases;
  for (const Vec3& side : {Vec3(0, 0, 1), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
    Light wall = placed(rect(2, 2), side + Vec3(0.2, -0.3, 0.1));
    wall.direction = -side;
    wall.right = {side.z, side.x, side.y};
    std::ranges::copy(under(wall), std::back_inserter(cases));
  }
  const Frame& walls = probe.measure("walls", cases, Output::specular, std::size(roughnesses));
  const std::size_t count = cases.size() / 5;
  Values misses(count, Rgb(0));
  Rgb truth(0), error(0);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    misses[i % count] += walls.rendered[i] - walls.reference[i];
    truth += walls.reference[i];
  }
  for (const Rgb& miss : misses) error += glm::abs(miss);
  probe.expect_share("albedo", peak({error / truth}), "summed relative error")
      .under_declared_conventions()
      .below(albedo.relative, albedo.basis);
}

void furnace(Probe& probe) {
  probe.section("under a vast rect", [&] { check_sky(probe, placed(rect(2000, 2000), {0.3, 0.1, 1})); });
  probe.section("under a vast disk", [&] { check_sky(probe, placed(disk(1000), {0.3, 0.1, 1})); });
  probe.section("under a vast sphere", [&] { check_sky(probe, placed(sphere(4096), {0, 0, 4097})); });
  probe.section("under a vast tube", [&] { check_sky(probe, placed(tube(1e4, 8192), {0, 0, 4097})); });
  probe.section("in a room of rects", [&] { check_room(probe); });
  for (const Light& light : {sphere(1), tube(3, 2)}) {
    probe.section("inside a " + std::string(name_of(light.type)), [&] {
      probe.require(Ability::inside_emitters);
      check_sky(probe, placed(light, {0.3, 0.1, -0.2}));
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"furnace", "An emitter that fills the sky gives the lobe's true albedo.",
                          "the reference's albedo; its closed form at roughness 1"},
                         lux::furnace);
}
