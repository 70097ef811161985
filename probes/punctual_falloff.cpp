// The three falloff laws agree close to the light and part company further out: two of them by only 6% at half range.
// So a meter walks from inside the 1 cm clamp to past the range. The light is a mid-tone, since a stray sRGB conversion
// leaves 0 and 1 as they are.
#include <cmath>

#include "luxprobe/lights/units.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Rgb tint(0.7, 0.45, 0.2);
constexpr double candela = 2;
constexpr Vec3 outward(0.48, -0.6, 0.64);

struct Law {
  std::string_view name;
  Light light;
  double at_two_metres;  // Lux per candela.
  std::optional<double> reach;
};

std::vector<Law> laws() {
  const double window = 1 - 1.0 / 16;
  const double automatic = std::sqrt(luminance(tint) * candela / 0.001);
  const double brighter_cutoff = luminance(tint) * candela / 16;
  return {{"windowed", {.range = 4}, window * window / 4, 4},
          {"automatic range", {}, std::pow(1 - std::pow(2 / automatic, 4), 2) / 4, automatic},
          {"automatic range, own cutoff", {.cutoff_lux = brighter_cutoff}, window * window / 4, 4},
          {"gltf", {.range = 4, .falloff = Falloff::gltf}, window / 4, 4},
          {"gltf, no range", {.falloff = Falloff::gltf}, 1.0 / 4},
          {"classic", {.falloff = Falloff::classic}, 1 / (1 + 0.09 * 2 + 0.032 * 4)},
          {"classic, ranged",
           {.range = 4, .falloff = Falloff::classic, .attenuation = {0.5, 1, 2}},
           window * window / 10.5,
           4}};
}

Case meter_at(const Light& light, double distance) {
  return {light, {.position = distance * outward, .normal = -outward, .view = {0, 1, -1}, .f0 = {0.9, 0.5, 0.04}}};
}

void check_law(Probe& probe, const Law& law) {
  Light light = law.light;
  light.color = tint;
  light.intensity = candela;

  std::vector<Case> walk;
  for (int step = 0; step < 256; ++step) walk.push_back(meter_at(light, 1e-3 * std::pow(10, step / 48.0)));
  const Frame& diffuse = probe.measure("walk", walk);
  probe.expect_match("1 mm to 200 m", diffuse, tolerance::arithmetic);
  probe.plot("walk", diffuse, diffuse.judged(), "log10 of metres",
             [&](std::size_t i) { return std::log10(glm::length(walk[i].surface.position)); });

  const double reach = law.reach.value_or(1000);
  const Frame& marks =
      probe.measure("marks", {{meter_at(light, 0.002), meter_at(light, 0.01), meter_at(light, 0.02), meter_at(light, 2),
                               meter_at(light, 0.98 * reach), meter_at(light, 1.001 * reach)}});
  const auto factor = [&](std::size_t mark) { return pi * marks.rendered[mark].g / (tint.g * candela); };
  const auto expect_mark = [&](std::string_view name, double measured, std::string_view unit) {
    return probe.expect(name, measured, unit).resting_on({&marks});
  };
  if (light.falloff != Falloff::classic) {
    expect_mark("at 2 mm, clamped to 1 cm", factor(0), "lux/cd").near(1e4, tolerance::arithmetic);
    expect_mark("1 cm over 2 cm", factor(1) / factor(2), "").near(4, tolerance::arithmetic);
  }
  expect_mark("at 2 m", factor(3), "lux/cd").near(law.at_two_metres, tolerance::arithmetic);
  if (law.reach) {
    expect_mark("just within range", factor(4), "lux/cd").above(0, "the window closes at the range, and no sooner");
    expect_mark("just past it", factor(5), "lux/cd").near(0, tolerance::exact);
  } else {
    probe.expect_match("out to 1 km", marks, tolerance::arithmetic);
  }
  probe.section("specular", [&] {
    probe.expect_match("1 mm to 200 m", probe.measure("walk", walk, Output::specular), tolerance::point_specular);
  });
  if (law.name != "windowed") return;
  const Frame& wall = probe.render("wall", wall_lit_by(placed(light, {0, 0, 2}), 0.1));
  probe.expect_match("on a wall", wall, tolerance::arithmetic);
}

void punctual_falloff(Probe& probe) {
  probe.allow_restaging(3);
  for (const Law& law : laws()) probe.section(law.name, [&] { check_law(probe, law); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"punctual_falloff", "A point light fades by its stated law, from the 1 cm clamp to its range.",
       "each law's closed form; the reference along the way"},
      lux::punctual_falloff);
}
