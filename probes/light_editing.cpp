// An artist who swaps a lamp's shape expects the room to stay as bright. Keeping the lumens would not do: a rect puts
// four times a sphere's light on its axis. And an artist who mirrors a fixture expects it to shine the same way.
#include "luxprobe/lights/editing.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Vec3 facing(0.36, -0.48, -0.8);
constexpr double extent = 0.5;
constexpr double far = 500;

constexpr Tolerance far_field{.relative = 2e-3,
                              .basis = "exact diffuse light, plus the emitter's size over its distance (0.001)"};

Light panel() {
  Light light = placed(rect(extent, 0.2), {0, 0, 1.5});
  light.direction = facing;
  light.intensity = 3000;  // So its peak is 300 candela.
  light.color = {0.8, 0.6, 0.3};
  light.range = 1e6;
  return light;
}

// Through every other shape first, as one who clicks down a list would.
void check_shape(Probe& probe, LightType shape) {
  Light light = panel();
  for (const double id : {4.0, 1.0, 3.0}) set_property(light, "shape", id);
  set_property(light, "shape", name_of(shape));
  const Frame& meter =
      probe.measure("meter", {{{light, {.position = light.position + far * facing, .normal = -facing}}}});
  probe.expect("on the axis", pi * far * far * meter.rendered[0].g / light.color.g, "candela").near(300, far_field);
  probe.expect("largest extent", largest_extent(light), "m")
      .of_the_host()
      .near(is_emitter(shape) ? extent : 0, tolerance::arithmetic);
}

const Frame& render(Probe& probe, std::string_view name, const Light& light) {
  return probe.render(name, wall_lit_by(light, 0.06));
}

void expect_same(Probe& probe, std::string_view name, const Frame& frame, const Frame& expected) {
  probe.expect_share(name, difference(frame.rendered, expected.rendered)).near(0, tolerance::exact);
}

void check_properties_and_scale(Probe& probe) {
  Light by_hand = panel();
  by_hand.width = 2;
  by_hand.height = 0.4;
  const Frame& expected = render(probe, "by hand", by_hand);
  probe.expect_match("against the reference", expected, tolerance::exact_diffuse);

  probe.require(Ability::host_library);  // Any shader gives equal lights the same picture.
  Light by_name = panel();
  set_property(by_name, "width", 2.0);
  set_property(by_name, "height", parse_property_value("0.4"));
  set_property(by_name, "radius", 9.0);  // A rect has none.
  set_property(by_name, "shape", "rect");
  expect_same(probe, "set by name", render(probe, "by name", by_name), expected);
  expect_same(probe, "scaled", render(probe, "scaled", scaled(panel(), {4, 2, 7})), expected);
  expect_same(probe, "mirrored", render(probe, "mirrored", scaled(panel(), {-4, 2, -7})), expected);
}

void light_editing(Probe& probe) {
  for (const LightType shape :
       {LightType::point, LightType::sphere, LightType::rect, LightType::disk, LightType::tube}) {
    probe.section(name_of(shape), [&] { check_shape(probe, shape); });
  }
  probe.section("rect edits", [&] { check_properties_and_scale(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"light_editing",
       "A light keeps its size and brightness through a change of shape, and its facing under any scale.",
       "the peak candela it began with; the same light made by hand"},
      lux::light_editing);
}
