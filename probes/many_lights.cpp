// Light adds. A thousand lights must give the sum of each, and the ways to lose some are silent: a fixed array, or a
// driver that ends a shader's loops after 65,535 turns in all, as lavapipe 22.3 does.
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr int count = 1000;

// A sunflower of lights, each in a tint of its own, low over the wall so that each rules a patch of it.
Scene sunflower(const Light& model, int first, int last, int pixels_across) {
  Scene scene = wall_lit_by(model, 0.1);
  scene.lights.clear();
  scene.camera.width = pixels_across;
  scene.camera.height = pixels_across * 2 / 3;
  for (int i = first; i < last; ++i) {
    const double out = std::sqrt((i + 0.5) / count);
    const double turn = i * pi * (3 - std::sqrt(5));
    Light light =
        placed(model, {0.85 + 4.6 * out * std::cos(turn), -0.45 + 3 * out * std::sin(turn), 0.12}, model.model);
    light.color = 0.55 + 0.4 * Rgb(std::cos(i), std::cos(2 * i), std::cos(3 * i));
    scene.lights.push_back(light);
  }
  return scene;
}

void check_thousand(Probe& probe, const Light& model, int pixels_across, const Tolerance& tolerance) {
  const Frame& all = probe.render("all", sunflower(model, 0, count, pixels_across));
  probe.expect_match("1,000 against the reference", all, tolerance);
}

// Odd parts, so that no part ends where a pass does.
void check_sum_of_parts(Probe& probe, Output output) {
  Light point = point_light();
  point.range = 20;
  const Frame& whole = probe.render("whole", sunflower(point, 0, 101, 48), output);
  Values sum = probe.render("first part", sunflower(point, 0, 37, 48), output).rendered;
  const Frame& rest = probe.render("second part", sunflower(point, 37, 101, 48), output);
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += rest.rendered[i];
  probe.expect_share("37 + 64 lights against 101", difference(sum, whole.rendered))
      .under_any_conventions()
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
}

void check_mixed(Probe& probe) {
  const Light kinds[] = {rect(0.2, 0.1), Light{.intensity = 0.02, .range = 20}, sphere(0.08)};
  Scene scene = sunflower(kinds[0], 0, 0, 48);
  for (int i = 0; i < 60; ++i) scene.lights.push_back(sunflower(kinds[i % 3], 16 * i, 16 * i + 1, 48).lights.front());
  probe.expect_match("three kinds, interleaved", probe.render("all", scene), tolerance::exact_diffuse);
}

void many_lights(Probe& probe) {
  probe.section("point", [&] {
    check_thousand(probe, point_light(), 48, tolerance::arithmetic);
    probe.section("diffuse", [&] { check_sum_of_parts(probe, Output::diffuse); });
    probe.section("specular", [&] { check_sum_of_parts(probe, Output::specular); });
  });
  probe.section("rect", [&] { check_thousand(probe, rect(0.1, 0.06), 12, tolerance::exact_diffuse); });
  probe.section("mixed", [&] { check_mixed(probe); });
  probe.section("256 samples each", [&] {
    Light panel = rect(0.02, 0.01);
    panel.model = Model::sampled;
    panel.samples = 256;
    check_thousand(probe, panel, 9,
                   {.relative = 1e-3, .basis = "256 samples of an emitter a sixth as wide as it is far err by less"});
  });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"many_lights", "Lights add linearly, and none of a thousand is lost.",
                          "the reference's sum; the sum of the parts"},
                         lux::many_lights);
}
