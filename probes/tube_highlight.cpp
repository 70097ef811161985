// Seen square on, a glossy floor shows a point light as a round spot. A bar in its place must draw a streak, along the
// bar and in no other direction.
#include <cmath>

#include "luxprobe/lights/units.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

// The highlight's extent along X over its extent along Y, from its second moments about the mirror point. The weight
// is the square of the luminance, which keeps GGX's long tail from deciding the shape.
double aspect(const Frame& frame, const Values& values, const std::vector<std::size_t>& pixels) {
  Vec3 moments(0);
  for (const std::size_t pixel : pixels) {
    const Vec3 weighted = frame.surfaces[pixel].position * luminance(values[pixel]);
    moments += weighted * weighted;
  }
  return std::sqrt(moments.x / moments.y);
}

const Frame& render_floor(Probe& probe, std::string_view name, Light light, Model model) {
  light.intensity = 100;
  return probe.render(name, wall_lit_by(placed(light, {0, 0, 3}, model), 0.09, mirror_metal(0.25)), Output::specular);
}

void check_bar(Probe& probe, const Vec3& axis, Model model) {
  Light bar = tube(3, 0.1);
  bar.right = axis;
  const Frame& floor = render_floor(probe, "floor", bar, model);
  const auto elongation = [&](const Values& values, const std::vector<std::size_t>& pixels) {
    return std::pow(aspect(floor, values, pixels), axis.x - axis.y);
  };
  probe.expect("length over width", elongation(floor.rendered, floor.covered()))
      .under_any_conventions()
      .above(2, "a streak along the bar");

  const Tolerance& limit = model == Model::physical ? tolerance::fitted_specular : tolerance::point_specular;
  probe.expect("the same, against the reference", elongation(floor.rendered, floor.judged()))
      .under_declared_conventions()
      .near(elongation(floor.reference, floor.judged()), limit);
  probe.expect_summed_match("against the reference", floor, limit);
}

void tube_highlight(Probe& probe) {
  for (const Model model : {Model::physical, Model::wrap}) {
    probe.section(name_of(model), [&] {
      probe.section("point", [&] {
        const Frame& floor = render_floor(probe, "floor", point_light(), model);
        probe.expect("length over width", aspect(floor, floor.rendered, floor.covered()))
            .near(1, {.relative = 0.01, .basis = "round by symmetry, but for the tail that the frame's edges cut"});
        probe.expect_match("against the reference", floor, tolerance::point_specular);
      });
      probe.section("bar along X", [&] { check_bar(probe, {1, 0, 0}, model); });
      probe.section("bar along Y", [&] { check_bar(probe, {0, 1, 0}, model); });
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"tube_highlight", "A tube's highlight is a streak along the tube, where a point's is round.",
                          "symmetry; the reference's own aspect"},
                         lux::tube_highlight);
}
