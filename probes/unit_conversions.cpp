// Each kind of light has its own unit, and each unit has its own place for a pi to go missing. Here a meter reads every
// one from a metre away, and the host's conversion and the rendered light must both agree with the definition.
#include "luxprobe/lights/units.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr double lumens = 4 * pi;
constexpr double size = 0.005;  // Small enough for the inverse square law: its error is about (size / 1 m)^2.
constexpr Vec3 one_metre_up(0, 0, 1);

// A white surface shows lux / pi nits.
double lux_of(const Rgb& diffuse) { return pi * luminance(diffuse); }

Light with_lumens(Light light, bool two_sided = false) {
  light.lumens = lumens;
  light.two_sided = two_sided;
  light.range = 1000;  // The automatic one would depend on the colour.
  return placed(light, one_metre_up);
}

struct Row {
  std::string_view name;
  Light light;
  double (*host_value)(const Light&);
  std::string_view unit;
  double value;  // In that unit.
  double lux;    // At the meter.
};

Row emitter_row(std::string_view name, const Light& light, double emitting_area, double shown_area) {
  const double nits = lumens / (pi * emitting_area);
  return {name, light, luminance_nits, "nits", nits, nits * shown_area};
}

std::vector<Row> rows() {
  const double circle = pi * size * size;
  const double side = 2 * size * size;  // Of a rect, and of a tube's straight part.
  return {{"directional", directional_light(-one_metre_up), illuminance_lux, "lux", 1, 1},
          {"ambient", ambient_light(), luminance_nits, "nits", 1, pi},
          {"point", with_lumens(point_light()), intensity_candela, "candela", 1, 1},
          {"spot", with_lumens(spot_light(20, 40)), intensity_candela, "candela", 4, 4},
          emitter_row("sphere", with_lumens(sphere(size)), 4 * circle, circle),
          emitter_row("rect", with_lumens(rect(2 * size, size)), side, side),
          emitter_row("two-sided rect", with_lumens(rect(2 * size, size), true), 2 * side, side),
          emitter_row("disk", with_lumens(disk(size)), circle, circle),
          emitter_row("two-sided disk", with_lumens(disk(size), true), 2 * circle, circle),
          emitter_row("tube", with_lumens(tube(2 * size, size)), circle + pi * side, circle / 4 + side)};
}

void check_row(Probe& probe, const Row& row) {
  const Frame& meter = probe.measure("meter", {{{row.light, Surface{}}}});
  // A tube's near side is closer than its axis, which brightens it in the first order: by under its radius / 1 m.
  const Tolerance far_field{.relative = tolerance::exact_diffuse.relative + (row.name == "tube" ? size / 2 : 0),
                            .basis = tolerance::exact_diffuse.basis};
  probe.expect("on the host", row.host_value(row.light), row.unit).of_the_host().near(row.value, tolerance::arithmetic);
  probe.expect("at the meter", lux_of(meter.rendered[0]), "lux").near(row.lux, far_field);
  probe.expect_match("against the reference", meter, tolerance::exact_diffuse);
}

void check_colors(Probe& probe) {
  const auto render = [&](std::string_view name, const Rgb& color) -> const Frame& {
    Light light = with_lumens(point_light());
    light.color = color;
    return probe.render(name, wall_lit_by(light, 0.04));
  };
  const Frame& white = render("white", {1, 1, 1});
  const Frame& red = render("red", {1, 0, 0});
  const Frame& green = render("green", {0, 1, 0});
  const Frame& blue = render("blue", {0, 0, 1});
  const Frame& tinted = render("tinted", {0.8, 0.5, 0.2});
  Values sum = red.rendered;
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += green.rendered[i] + blue.rendered[i];

  probe.expect("a white surface under 1 lux", luminance_at(white, white.rendered, {0, 0, 0}), "nits")
      .near(1 / pi, tolerance::arithmetic);
  probe.expect_share("red + green + blue, against white", difference(sum, white.rendered))
      .under_any_conventions()
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
  probe.expect("a tint filters the lux", lux_of(tinted.rendered[tinted.pixel_at({0, 0, 0})]), "lux")
      .near(0.2126 * 0.8 + 0.7152 * 0.5 + 0.0722 * 0.2, tolerance::arithmetic);
  probe.expect_match("tinted, against the reference", tinted, tolerance::arithmetic);
}

void unit_conversions(Probe& probe) {
  using enum LightType;
  probe.compile_ahead({directional, ambient, point, spot, sphere, rect, disk, tube});
  for (const Row& row : rows()) probe.section(row.name, [&] { check_row(probe, row); });
  probe.section("colour", [&] { check_colors(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"unit_conversions", "Lumens, candela, lux and nits mean the same on the host and in the picture.",
       "the definitions of the units"},
      lux::unit_conversions);
}
