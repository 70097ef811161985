// The sun and the sky have no position, so nothing about them may depend on one. The sky is the simpler still: it gives
// every normal its own luminance, and no highlight.
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Rgb tint(0.75, 0.5, 0.3);
constexpr Vec3 sunward(0.48, 0.6, 0.64);

// The same surface, from a millimetre to a hundred kilometres from the origin, in each octant.
std::vector<Case> everywhere(const Light& light) {
  std::vector<Case> cases;
  for (int octant = 0; octant < 8; ++octant) {
    const Vec3 way(octant & 1 ? 1 : -1, octant & 2 ? 0.7 : -0.7, octant & 4 ? 0.4 : -0.4);
    for (int decade = -3; decade <= 5; ++decade) {
      cases.push_back({light, {.position = std::pow(10, decade) * way, .view = {-0.4, -0.5, 0.7}}});
    }
  }
  return cases;
}

void expect_uniform(Probe& probe, std::string_view name, const Values& values, const Rgb& expected) {
  probe.expect_share(name, difference(values, Values(values.size(), expected)))
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
}

void check_sun(Probe& probe) {
  Light sun = directional_light(-7.0 * sunward);  // A direction's length must not matter.
  sun.color = tint;
  sun.intensity = 68000;
  const Frame& places = probe.measure("places", everywhere(sun), Output::diffuse, 9);
  expect_uniform(probe, "lux x cosine / pi everywhere", places.rendered, tint * sun.intensity * sunward.z / pi);
  probe.expect_match("on every normal", probe.render("ball", ball_lit_by(sun, 1)), tolerance::arithmetic);

  probe.section("specular", [&] {
    const Frame& highlights = probe.measure("places", everywhere(sun), Output::specular, 9);
    expect_uniform(probe, "the same everywhere", highlights.rendered, highlights.rendered.front());
    const Frame& ball = probe.render("ball", ball_lit_by(sun, 1, {.roughness = 0.4}), Output::specular);
    probe.expect_match("on every normal", ball, tolerance::point_specular);
  });
}

void check_sky(Probe& probe) {
  Light sky = ambient_light();
  sky.color = tint;
  sky.intensity = 40;
  const Frame& places = probe.measure("places", everywhere(sky), Output::diffuse, 9);
  expect_uniform(probe, "its own luminance everywhere", places.rendered, tint * sky.intensity);
  probe.expect_match("on every normal", probe.render("ball", ball_lit_by(sky, 1)), tolerance::arithmetic);

  probe.section("specular", [&] {
    const Frame& ball = probe.render("ball", ball_lit_by(sky, 1, mirror_metal(0.4)), Output::specular);
    probe.expect_peak("brightest pixel", ball, ball.rendered, "nits")
        .resting_on({&ball})
        .under_any_conventions()
        .on_any_cases()
        .near(0, tolerance::exact);
  });
}

void distant_lights(Probe& probe) {
  probe.section("directional", [&] { check_sun(probe); });
  probe.section("ambient", [&] { check_sky(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"distant_lights", "Directional and ambient light are the same everywhere, and ambient light has no highlight.",
       "closed forms; the reference on every normal"},
      lux::distant_lights);
}
