// A large emitter close by lights a surface mostly from its nearer end, and part of it may be below the horizon. Only a
// true integral gets both right: shading from the centre, or skipping the clip, is off by tens of percent here.
#include <cmath>

#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

constexpr Vec3 centre(1.5, 0.3, 0.7);

struct Normal {
  std::string_view name;
  Vec3 direction;
};
constexpr Normal normals[] = {
    {"facing it", {0, 0, 1}}, {"tilted", {0.5, -0.3, 0.8}}, {"with the horizon across it", {-0.6, 0.1, 0.8}}};

// The lobes' difference between opposite normals is linear, so three pairs give the vector irradiance at the origin.
double degrees_from_centre_to_irradiance(const Light& light) {
  Vec3 irradiance(0);
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {1.0, -1.0}) {
      Surface surface{.normal = Vec3(0)};
      surface.normal[axis] = side;
      irradiance[axis] += side * reference::evaluate(light, surface, {.specular = false}).value.diffuse.g;
    }
  }
  return degrees(std::acos(glm::dot(glm::normalize(irradiance), glm::normalize(centre))));
}

const Frame& check_three_normals(Probe& probe, const Light& light) {
  std::vector<Case> cases;
  for (const Normal& normal : normals) cases.push_back({light, {.normal = normal.direction}});
  const Frame& frame = probe.measure("three normals", cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    probe.expect(normals[i].name, frame.rendered[i].g, "nits")
        .under_declared_conventions()
        .near(frame.reference[i].g, tolerance::exact_diffuse);
  }
  probe.expect_match("every normal", probe.render("ball", ball_lit_by(light, 0.1)), tolerance::exact_diffuse);
  return frame;
}

void quadrature_match(Probe& probe) {
  probe.compile_ahead({LightType::rect, LightType::disk, LightType::tube, LightType::sphere});
  for (Light shape : {rect(4, 2), disk(2), tube(4, 0.4), sphere(1.3)}) {
    shape.intensity = 100;
    shape.color = {1, 0.8, 0.6};
    const Light light = placed(shape, centre);

    probe.section(name_of(light.type), [&] {
      const Frame& physical = check_three_normals(probe, light);
      if (light.type == LightType::sphere) return;  // Its irradiance does point at its centre.
      probe.expect("irradiance from the centre's direction", degrees_from_centre_to_irradiance(light), "degrees")
          .of_the_host()
          .above(15, "any closer, and shading from the centre could pass");
      if (light.type != LightType::rect) return;

      probe.section("wrap", [&] {
        const Frame& wrap = check_three_normals(probe, placed(shape, centre, Model::wrap));
        probe.expect_share("distance from physical", difference(wrap.rendered, physical.rendered))
            .above(0.01, "wrap is a look and not physics; this reports how far off it is");
      });
    });
  }

  // Like a window down to the floor, it meets the horizon of every point without crossing it.
  probe.section("standing rect", [&] {
    Light window = placed(rect(2, 2), {-1.525, 0, 1});
    window.direction = {1, 0, 0};
    window.right = {0, 1, 0};
    probe.expect_match("on the floor", probe.render("floor", wall_lit_by(window, 0.05)), tolerance::exact_diffuse);
  });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"quadrature_match", "Diffuse light is the true integral over each emitter, clipped at the horizon.",
       "the reference, for three normals and all over a ball"},
      lux::quadrature_match);
}
