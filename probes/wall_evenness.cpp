// Beside a long strip, illuminance barely drops along the wall; under a point it drops as the cosine cubed. A shader
// that lights from an emitter's centre cannot tell the two apart.
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr double distance = 3;
constexpr Vec3 opposite(0, 0, 0);
constexpr Vec3 along(3.3116, 0, 0);

struct Known {
  Model model;
  std::optional<double> range;
  double point_evenness;
  double strip_evenness;
};

// The value along the wall over the value opposite the light.
double evenness_of(const Frame& wall) {
  return luminance_at(wall, wall.rendered, along) / luminance_at(wall, wall.rendered, opposite);
}

const Frame& check_evenness(Probe& probe, Light light, const Known& known, double expected) {
  light.range = known.range;
  light.intensity = 100;
  const Frame& wall = probe.render("wall", wall_lit_by(placed(light, {0, 0, distance}, known.model), along.x / 24));
  probe.expect("evenness", evenness_of(wall)).near(expected, tolerance::three_decimals);
  probe.expect_match("against the reference", wall, tolerance::exact_diffuse);
  probe.plot("profile", wall, row_through(wall, opposite), "metres along the wall",
             [&](std::size_t pixel) { return wall.surfaces[pixel].position.x; });
  return wall;
}

void wall_evenness(Probe& probe) {
  Light strip = rect(0.1, 8);
  strip.right = {0, 1, 0};  // Its long side then lies along X.

  for (const Known& known :
       {Known{Model::physical, std::nullopt, 0.303, 0.702}, Known{Model::wrap, 40, 0.619, 0.961}}) {
    probe.section(name_of(known.model), [&] {
      const Frame* of_point = nullptr;
      probe.section("point", [&] { of_point = &check_evenness(probe, point_light(), known, known.point_evenness); });
      probe.section("strip", [&] {
        const Frame& of_strip = check_evenness(probe, strip, known, known.strip_evenness);
        if (of_point == nullptr) return;
        probe.expect("gain over a point", evenness_of(of_strip) / evenness_of(*of_point))
            .resting_on({of_point, &of_strip})
            .above(1.5, "the known gains are 2.3 and 1.55");
      });
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"wall_evenness", "A long strip lights a wall far more evenly than a point does.",
                          "known ratios; the reference at every pixel"},
                         lux::wall_evenness);
}
