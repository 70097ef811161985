// Every cone is 1 inside and 0 outside; they differ only across the penumbra, so that is where the meter dwells. A cone
// masks a lamp and does not focus it: at the same lumens, the axis is as bright however narrow the beam.
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Rgb tint(0.3, 0.55, 0.8);
constexpr Vec3 axis(0.36, 0.48, -0.8);
constexpr Vec3 aside(0.8, -0.6, 0);

constexpr Tolerance penumbra{
    .relative = 1e-3, .basis = "a cosine's rounding of 1e-6, over a penumbra 0.02 wide, where a tenth is left of t"};

Light spot(double inner, double outer, Cone cone) {
  Light light = spot_light(inner, outer);
  light.direction = axis;
  light.color = tint;
  light.lumens = 4 * pi * pi;  // A white surface 2 m along the axis then shows the tint itself.
  light.range = 1000;
  light.cone = cone;
  return light;
}

Case meter_at(const Light& light, double angle_degrees) {
  const Vec3 outward = std::cos(radians(angle_degrees)) * axis + std::sin(radians(angle_degrees)) * aside;
  return {light, {.position = 2.0 * outward, .normal = -outward, .view = -axis, .roughness = 0.6}};
}

double factor(const Frame& frame, std::size_t index) { return frame.rendered[index].g / tint.g; }

void check_profile(Probe& probe, Cone cone, double at_15_degrees) {
  // Each row is one cone, from its axis to a quarter past its edge.
  constexpr int steps = 64;
  std::vector<Case> cases;
  for (const auto& [inner, outer] : {std::pair(12.5, 17.5), {0, 45}, {40, 90}, {0, 12}, {60, 80}}) {
    for (int i = 0; i < steps; ++i) cases.push_back(meter_at(spot(inner, outer, cone), 1.25 * outer * i / steps));
  }
  probe.allow_restaging(5);
  const Frame& profile = probe.measure("profiles", cases, Output::diffuse, steps);
  probe.expect_match("five cones, axis to edge", profile, penumbra);
  std::vector<std::size_t> first_row = profile.judged();
  first_row.resize(steps);
  probe.plot("12.5 to 17.5 degrees", profile, first_row, "degrees off the axis",
             [](std::size_t i) { return 1.25 * 17.5 * static_cast<double>(i) / steps; });
  Values on_axis;
  for (std::size_t row = 0; row < cases.size(); row += steps) on_axis.push_back(profile.rendered[row]);
  probe.expect_share("the axes, against lumens / pi", difference(on_axis, Values(on_axis.size(), tint)))
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);

  const Light torch = spot(12.5, 17.5, cone);
  const Frame& marks = probe.measure("marks", {{meter_at(torch, 15), meter_at(torch, 17.6), meter_at(torch, 170)}});
  probe.expect("at 15 degrees", factor(marks, 0)).resting_on({&marks}).near(at_15_degrees, tolerance::three_decimals);
  probe.expect("outside and behind", factor(marks, 1) + factor(marks, 2))
      .under_any_conventions()
      .on_any_cases()
      .near(0, tolerance::exact);
  const Frame& wall = probe.render("wall", wall_lit_by(placed(spot(15, 30, cone), {-0.5, -1, 2}), 0.06));
  probe.expect_match("on a wall", wall, penumbra);
  probe.section("specular", [&] {
    probe.expect_match("five cones", probe.measure("profiles", cases, Output::specular, steps), penumbra);
  });
}

// With inner = outer, the penumbra is as narrow as the falloff lets it be, in cosine.
void check_hard_edge(Probe& probe, Falloff falloff, double least_penumbra) {
  Light light = spot(30, 30, Cone::squared);
  light.falloff = falloff;
  const auto meter = [&](double t) {
    return meter_at(light, degrees(std::acos(std::cos(radians(30)) + t * least_penumbra)));
  };
  const Frame& edge = probe.measure("edge", {{meter(1.1), meter(0.5), meter(-0.1)}});
  probe.mark_on_knife_edges(edge);
  probe.expect("just inside", factor(edge, 0)).near(1, tolerance::arithmetic);
  probe.expect("halfway", factor(edge, 1))
      .near(0.25, {.absolute = 1e-6 / least_penumbra, .basis = "a cosine's rounding of 1e-6, over the penumbra"});
  probe.expect("just outside", factor(edge, 2)).near(0, tolerance::exact);
}

// The penumbra runs through the highlight, on a floor that is seen at a slant.
void check_highlight(Probe& probe) {
  Scene scene = wall_lit_by(placed(spot(15, 30, Cone::squared), {-1.2, 0.3, 2}), 0.1,
                            {.base_color = {0.9, 0.6, 0.3}, .metallic = 1, .roughness = 0.4});
  scene.camera = {.position = {1.5, -0.6, 2.2}, .target = {-0.2, 0.5, 0}, .up = {0, 0, 1}, .width = 48, .height = 32};
  probe.expect_match("against the reference", probe.render("floor", scene, Output::specular), penumbra);
}

void spot_cone(Probe& probe) {
  constexpr double t = 0.5407;
  probe.section("squared", [&] { check_profile(probe, Cone::squared, t * t); });
  probe.section("linear", [&] { check_profile(probe, Cone::linear, t); });
  probe.section("smoothstep", [&] { check_profile(probe, Cone::smoothstep, t * t * (3 - 2 * t)); });
  probe.section("hard edge", [&] { check_hard_edge(probe, Falloff::windowed, 1e-4); });
  probe.section("hard edge, gltf", [&] { check_hard_edge(probe, Falloff::gltf, 1e-3); });
  probe.section("highlight", [&] { check_highlight(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"spot_cone", "A spot follows its cone across the whole penumbra, and its axis is as bright for any cone.",
       "known values of each cone; the reference across five profiles"},
      lux::spot_cone);
}
