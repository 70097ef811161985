// Air has no normal, so fog gathers light with no cosine of its own, but the emitter keeps its shape and its facing. A
// shader that fogs from an emitter's centre draws a ball around a tube, and a glow behind a panel.
#include <cmath>

#include "luxprobe/lights/units.h"
#include "luxprobe/probe/core_frames.h"

namespace lux {
namespace {

constexpr Fog haze{.extinction = 0.08, .albedo = {0.9, 0.8, 0.6}, .anisotropy = 0.3};
constexpr Camera camera{.position = {0, 0, 8}, .target = {0.4, -0.2, 0}, .far_metres = 16, .width = 60, .height = 40};

constexpr Tolerance steps{.relative = 0.01,
                          .basis = "24 steps, paced by the light, put four Gauss nodes in each e-fold"};
constexpr Tolerance steps_and_samples{.relative = 0.01 + 1.0 / 64,
                                      .basis = "1% for the steps, and 1/64 for 64 samples"};

const Frame& render(Probe& probe, const Light& light) { return render_fog(probe, "glow", light, haze, camera); }

// The glow's extent along X over that along Y, counting the pixels that are at least as bright as at `edge`.
double aspect(const Frame& frame, const Vec3& edge) {
  const double level = luminance_at(frame, frame.rendered, edge);
  const auto width = static_cast<std::size_t>(frame.width);
  const std::size_t centre = frame.pixel_at({0, 0, 0});
  double along = 0;
  double across = 0;
  for (const std::size_t pixel : frame.covered()) {
    if (luminance(frame.rendered[pixel]) < level) continue;
    along += pixel / width == centre / width ? 1 : 0;
    across += pixel % width == centre % width ? 1 : 0;
  }
  return along / across;
}

void check_tube(Probe& probe) {
  const Frame& glow = render(probe, tube(5, 0.2));
  probe.expect_summed_match("against the integral", glow, steps_and_samples);
  probe.expect("length over width", aspect(glow, {0, 0.6, 0}))
      .above(3, "a 5 m tube, and a glow 1.2 m across; a ball's is 1");
}

// The eye is in the panel's plane, so each ray stays wholly before it or wholly behind.
void check_one_sided(Probe& probe, Light panel) {
  panel.direction = {1, 0, 0};
  panel.right = {0, 1, 0};
  const Frame& glow = render(probe, panel);
  probe.expect_summed_match("against the integral", glow, steps_and_samples);
  Values behind(glow.size(), Rgb(0));
  double rays = 0;
  for (const std::size_t pixel : glow.covered()) {
    if (glow.surfaces[pixel].position.x >= -0.01) continue;
    behind[pixel] = glow.rendered[pixel];
    ++rays;
  }
  probe.expect("rays behind it", rays).above(800, "over a third of the frame");
  probe.expect_peak("the brightest of them", glow, behind, "nits").near(0, tolerance::exact);
}

void fog_scattering(Probe& probe) {
  const auto check = [&](const Light& light) {
    probe.expect_match("against the integral", render(probe, light), steps);
  };
  probe.section("point", [&] { check({.color = {0.8, 0.5, 0.3}}); });
  probe.section("spot", [&] {
    Light spot = placed(spot_light(15, 25), {-3, 2, 0});
    spot.direction = {1, -0.6, 0.3};
    check(spot);
  });
  probe.section("flashlight", [&] { check(placed(spot_light(8, 15), camera.position)); });
  probe.section("directional", [&] { check(directional_light({-0.3, -0.4, 1})); });
  probe.section("ambient", [&] {
    const Frame& glow = render(probe, ambient_light());
    probe.expect("1 - transmittance", glow.rendered.front().g / haze.albedo.g)
        .near(1 - std::exp(-0.08 * 16), tolerance::arithmetic);
  });
  probe.section("sphere", [&] {
    probe.expect_summed_match("against the integral", render(probe, sphere(0.6)), steps_and_samples);
  });
  probe.section("tube", [&] { check_tube(probe); });
  probe.section("rect", [&] { check_one_sided(probe, rect(2.5, 1)); });
  probe.section("rect, face on", [&] {
    Light panel = rect(5, 4);  // Rays end on it, where fixed samples would show as dots.
    panel.direction = {0.5, 0, 1};
    probe.expect_match("against the integral", render(probe, panel), steps_and_samples);
  });
  probe.section("disk", [&] { check_one_sided(probe, disk(0.8)); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"fog_scattering", "Fog scatters each light once, in the emitter's own shape and only before its face.",
       "an adaptive integral along each ray, on the CPU"},
      lux::fog_scattering);
}
