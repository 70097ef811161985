// Only Lambert and GGX have analytic forms under an emitter. Any other lobe must fall to the sampled model by itself,
// and leave the diffuse light exact; a shader that quietly shades it as GGX is far from the truth.
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Tolerance sampling{.relative = 0.02,
                             .basis = "on a lobe wider than their spacing, 64 even samples err by about 1/64"};

// A fan of views, in rows of ever more tilted normals; the last rows put the horizon across an emitter.
std::vector<Case> fan(const Light& light, Lobe lobe) {
  std::vector<Case> cases;
  for (int row = 0; row < 8; ++row) {
    const double tilt = 0.22 * row;
    const Vec3 normal(std::sin(tilt), 0, std::cos(tilt));
    for (int column = 0; column < 16; ++column) {
      const Vec3 view =
          normal + 0.12 * column * Vec3(normal.z * std::cos(column), std::sin(column), -normal.x * std::cos(column));
      cases.push_back({light,
                       {.normal = normal,
                        .view = view,
                        .roughness = 0.5,
                        .f0 = {0.9, 0.6, 0.3},
                        .lobe = lobe,
                        .tangent = {1, 2, 0},
                        .anisotropy = 0.8,
                        .shininess = 16}});
    }
  }
  return cases;
}

void check_lobe(Probe& probe, Lobe lobe, Light emitter) {
  const Frame& point = probe.measure("point", fan(placed(point_light(), {0.2, 0.1, 2}), lobe), Output::specular, 16);
  probe.expect_match("under a point", point, tolerance::point_specular);

  emitter.position = {0.2, 0.1, 2};
  const Frame& physical = probe.measure("physical", fan(emitter, lobe), Output::specular, 16);
  probe.expect_summed_match("under an emitter", physical, sampling);
  const Frame& diffuse = probe.measure("diffuse", fan(emitter, lobe), Output::diffuse, 16);
  probe.expect_match("its diffuse light stays exact", diffuse, tolerance::exact_diffuse);

  if (lobe != Lobe::anisotropic_ggx) return;  // One lobe is enough to show which way they all go.
  emitter.model = Model::sampled;
  const Frame& sampled = probe.measure("sampled", fan(emitter, lobe), Output::specular, 16);
  probe.expect_share("physical against sampled", difference(physical.rendered, sampled.rendered))
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
}

void sampled_lobes(Probe& probe) {
  // The lobes know nothing of the shapes, so one of each covers both.
  const std::pair<Lobe, Light> pairs[] = {{Lobe::anisotropic_ggx, rect(1.5, 1)},
                                          {Lobe::sheen, sphere(0.7)},
                                          {Lobe::phong, disk(0.7)},
                                          {Lobe::blinn_phong, tube(2, 0.3)}};
  for (const auto& pair : pairs)
    probe.section(name_of(pair.first), [&] { check_lobe(probe, pair.first, pair.second); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"sampled_lobes", "Anisotropic, sheen, Phong and Blinn-Phong lobes are right under emitters, by sampling.",
       "the reference; the sampled model itself"},
      lux::sampled_lobes);
}
