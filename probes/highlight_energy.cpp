// Widening a highlight without dimming it is the oldest fault of area lights. So the reflected flux, which is the
// highlight summed over every view, is measured as each emitter grows at a fixed power.
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr double sizes[] = {0, 0.1, 0.4, 1, 2};
constexpr std::size_t views = 320;  // They are 0.1 rad apart, and the narrowest lobe here is twice as wide.
constexpr Tolerance flux_limit{.relative = 0.02,
                               .basis = "1% for a fitted lobe's albedo, and 1% for the sum over views"};

// It faces the surface, from 1.5 m away.
Light emitter(LightType type, double size, Model model, double elevation_degrees) {
  const Vec3 toward(std::cos(radians(elevation_degrees)), 0, std::sin(radians(elevation_degrees)));
  Light light{
      .type = type, .direction = -toward, .right = {0, 1, 0}, .width = size, .height = size / 2, .length = size};
  light.radius = type == LightType::tube ? size / 20 : size / 2;
  if (model != Model::wrap) light.lumens = 100;
  if (size == 0)
    light.length = 1e-4, light.radius = type == LightType::tube ? 5e-6 : 0;  // A tube keeps its proportions.
  return placed(light, 1.5 * toward, model);
}

// Vogel's spiral, lifted from the disk to the hemisphere, gives each view the same share of the flux.
Vec3 view(std::size_t index) {
  const double sine_squared = (static_cast<double>(index) + 0.5) / views;
  const double turn = 2 * pi * std::numbers::phi * static_cast<double>(index);
  return {std::sqrt(sine_squared) * Vec2(std::cos(turn), std::sin(turn)), std::sqrt(1 - sine_squared)};
}

// One for each size, in lumens per square metre.
Values fluxes(const Values& values) {
  Values sums(std::size(sizes), Rgb(0));
  for (std::size_t i = 0; i < values.size(); ++i) sums[i / views] += values[i] * (pi / views);
  return sums;
}

void check_growth(Probe& probe, LightType type, Model model, double roughness, double elevation_degrees) {
  std::vector<Case> cases;
  for (const double size : sizes) {
    const Light light = emitter(type, size, model, elevation_degrees);
    for (std::size_t i = 0; i < views; ++i)
      cases.push_back({light, {.view = view(i), .roughness = roughness, .f0 = Rgb(1)}});
  }
  const Frame& frame = probe.measure("views", cases, Output::specular, 40);
  const Values measured = fluxes(frame.rendered);
  const Values expected = fluxes(frame.reference);

  Values gains;
  Plot plot{.name = "flux", .x_label = "size in metres", .y_label = "lumens per square metre"};
  for (std::size_t i = 0; i < measured.size(); ++i) {
    if (i > 0) gains.push_back(measured[i] / measured[i - 1]);
    plot.x.push_back(sizes[i]);
    plot.measured.push_back(measured[i].g);
    plot.expected.push_back(expected[i].g);
  }
  probe.expect("greatest gain from one size to the next", peak(gains))
      .if_black(0)
      .under_any_conventions()
      .ideally(1)
      .below(1 + flux_limit.relative, flux_limit.basis);
  probe.expect_share("flux, against the reference", difference(measured, expected))
      .under_declared_conventions()
      .below(flux_limit.relative, flux_limit.basis);
  probe.plot(std::move(plot));
}

void highlight_energy(Probe& probe) {
  for (const Model model : {Model::physical, Model::wrap}) {
    for (const LightType type : {LightType::rect, LightType::disk, LightType::sphere, LightType::tube}) {
      probe.section(std::string(name_of(model)) + " " + std::string(name_of(type)), [&] {
        probe.section("glossy", [&] { check_growth(probe, type, model, 0.32, 70); });
        probe.section("rough", [&] { check_growth(probe, type, model, 0.6, 45); });
      });
    }
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"highlight_energy", "A light of fixed power gives a wider highlight as it grows, and never a more powerful one.",
       "the point light's reflected flux; the reference's"},
      lux::highlight_energy);
}
