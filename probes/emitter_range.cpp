// An emitter's range runs from its nearest point. Measured from the centre, it cuts off the ends of a long tube;
// measured from the point that stands in for the highlight, it makes diffuse light swim as the camera moves.
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr double range = 2;
constexpr double height = 1;  // Of the emitter's nearest point, over the origin.

// Each reaches to just over the origin, from a centre that is far out of range.
Light long_emitter(LightType type, Model model) {
  Light light = type == LightType::tube ? tube(20, 0.1) : type == LightType::rect ? rect(20, 1) : disk(10);
  Vec3 centre(10, 0, height + (type == LightType::tube ? light.radius : 0));
  if (type == LightType::sphere) {
    light = sphere(10);
    centre = {0, 0, height + 10};
  }
  light.color = {0.4, 0.6, 0.8};
  light.range = range;
  return placed(light, centre, model);
}

void check_shape(Probe& probe, LightType type, Model model) {
  const Light light = long_emitter(type, model);
  Light unbounded = light;
  unbounded.range.reset();
  const Surface under_the_tip{.view = {-0.3, 0, 1}, .roughness = 0.6};
  const Surface beyond{.position = {type == LightType::sphere ? -5 : -1.9, 0, 0}};
  const std::vector<Case> meters{{light, under_the_tip}, {unbounded, under_the_tip}, {light, beyond}};
  const double window =
      model == Model::wrap ? std::pow(1 - height / range, 2) : std::pow(1 - std::pow(height / range, 4), 2);

  const auto check_meters = [&](Output output) {
    const Values& values = probe.measure("meters", meters, output).rendered;
    probe.expect("the window at the nearest point", values[0].g / values[1].g).near(window, tolerance::arithmetic);
    probe.expect("out of range", values[2].g, "nits").near(0, tolerance::exact);
  };
  check_meters(Output::diffuse);
  probe.section("specular", [&] { check_meters(Output::specular); });

  std::vector<Case> orbit;
  for (int step = 0; step < 32; ++step) {
    const Vec3 view(std::cos(step), std::sin(step), 0.05 + 0.1 * step);
    orbit.push_back({light, {.position = {-0.4, 0.3, 0}, .view = view}});
  }
  const Values& diffuse = probe.measure("orbit", orbit, Output::diffuse, 8).rendered;
  probe
      .expect_share("change as the camera moves", difference(diffuse, Values(diffuse.size(), diffuse.front())),
                    "of the value")
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);

  const Frame& wall = probe.render("wall", wall_lit_by(light, type == LightType::sphere ? 0.16 : 0.06));
  probe.expect_match("against the reference", wall, tolerance::exact_diffuse);
}

void emitter_range(Probe& probe) {
  for (const Model model : {Model::physical, Model::wrap}) {
    probe.section(name_of(model), [&] {
      for (const LightType type : {LightType::tube, LightType::rect, LightType::disk, LightType::sphere}) {
        probe.section(name_of(type), [&] { check_shape(probe, type, model); });
      }
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"emitter_range", "An emitter's range runs from its nearest point, whatever the view.",
                          "the window's closed form; the reference on a wall"},
                         lux::emitter_range);
}
