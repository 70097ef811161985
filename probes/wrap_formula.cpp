// The wrap model is a look, so it is held to its own formula and not to physics. How far that look is from the truth is
// reported too, so that nobody mistakes it for a cheap approximation.
#include <cmath>

#include "luxprobe/lights/units.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

// Evenly spread in -1 to 1, and unrelated from one `prime` to the next.
double spread(int index, int prime) { return 2 * std::fmod((index + 1) * std::sqrt(prime), 1) - 1; }

std::vector<Case> cases_of(LightType type, Model model) {
  std::vector<Case> cases;
  for (int i = 0; i < 1024; ++i) {
    const double size = std::pow(10, 1.3 * spread(i, 2) - 0.8);  // 8 mm to 3 m.
    const Vec3 position(1.5 * spread(i, 3), 1.5 * spread(i, 5), 1.2 + 0.8 * spread(i, 7));
    Light light{
        .type = type, .color = {0.8, 0.5, 0.3}, .width = size, .height = size * (1.1 + spread(i, 11)), .length = size};
    light.radius = type == LightType::tube ? size / 20 : size / 4;
    light.direction = 0.5 * Vec3(spread(i, 13), spread(i, 17), spread(i, 19)) - glm::normalize(position);
    light.right = {spread(i, 23), spread(i, 29), spread(i, 31)};
    if (model == Model::wrap) light.range = 12;
    const Surface surface{.normal = {spread(i, 37), spread(i, 41), 0.6},
                          .view = {spread(i, 43), spread(i, 47), 1},
                          .roughness = 0.6 + 0.4 * spread(i, 53),
                          .f0 = {1, 0.5, 0.04}};
    cases.push_back({placed(light, position, model), surface});
  }
  return cases;
}

// Of each case's diffuse light over that of a surface that faces the light: the look's shape, without its falloff.
double summed_distance_from_physical(const Frame& wrap, const Frame& physical) {
  double gap = 0;
  double truth = 0;
  for (const std::size_t i : wrap.covered()) {
    const double true_share = luminance(physical.reference[i]) / luminance(physical.truth.scale[i]);
    gap += std::abs(luminance(wrap.rendered[i]) / luminance(wrap.truth.scale[i]) - true_share);
    truth += true_share;
  }
  return gap / truth;
}

void check_shape(Probe& probe, LightType type) {
  const Frame& diffuse = probe.measure("diffuse", cases_of(type, Model::wrap));
  probe.expect_match("diffuse", diffuse, tolerance::exact_diffuse);
  probe.expect_match("highlight", probe.measure("highlight", cases_of(type, Model::wrap), Output::specular),
                     tolerance::point_specular);
  const Frame& physical = probe.measure("physical", cases_of(type, Model::physical));
  probe
      .expect_share("distance from physical", summed_distance_from_physical(diffuse, physical), "summed relative error")
      .below(0.5, "reported, not promised, and with the falloff divided out; at a half it would be another light");

  Light light = placed(cases_of(type, Model::wrap).front().light, {1.2, 1, 1.8}, Model::wrap);
  light.direction = -light.position;
  light.width = light.length = 2;
  light.height = 0.8;
  light.radius = type == LightType::tube ? 0.1 : 0.7;
  probe.expect_match("highlight on a ball",
                     probe.render("ball", ball_lit_by(light, 1, mirror_metal(0.1)), Output::specular),
                     tolerance::point_specular);
}

void wrap_formula(Probe& probe) {
  for (const LightType type : {LightType::sphere, LightType::rect, LightType::disk, LightType::tube}) {
    probe.section(name_of(type), [&] { check_shape(probe, type); });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"wrap_formula", "The wrap model follows its own formula, diffuse and highlight, for every emitter.",
       "the formula in doubles; the true integral, for its distance from physics"},
      lux::wrap_formula);
}
