// Lobes other than plain GGX must find their own way to an emitter, and leave the diffuse light exact; a shader that
// quietly shades one as GGX is far from the truth. The classic ones fall to the sampled model. Fixed samples would make
// a sharp anisotropic highlight far brighter than its source, and dots of sheen near an emitter, so those may not.
#include <algorithm>
#include <cmath>

#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

constexpr Tolerance sampling{.relative = 0.02,
                             .basis = "on a lobe wider than their spacing, 64 even samples err by about 1/64"};

constexpr Tolerance integrated{.relative = 0.03,
                               .basis = "under half the 7% by which the published LTC tables miss isotropic GGX"};
constexpr LightType shapes[] = {LightType::rect, LightType::disk, LightType::sphere, LightType::tube};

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

  if (lobe != Lobe::phong) return;  // One lobe is enough to show which way both classic ones go.
  emitter.model = Model::sampled;
  const Frame& sampled = probe.measure("sampled", fan(emitter, lobe), Output::specular, 16);
  probe.expect_share("physical against sampled", difference(physical.rendered, sampled.rendered))
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
}

// On metal, with a third of the emitters in the mirror direction and a third across the horizon.
std::vector<Case> random_cases(Lobe lobe, reference::Domain domain) {
  reference::RandomCases random(16);
  std::vector<Case> cases(192);
  for (Case& one : cases) {
    using enum reference::Placement;
    domain.placement = random.one_of({above_horizon, in_highlight, on_horizon});
    one = random.next(domain);
    one.surface.lobe = lobe;
    one.surface.f0 = {1, 0.8, 0.5};
    one.surface.tangent = random.around(one.surface.normal, 0);
    one.surface.anisotropy = random.uniform({0.25, 1});
    one.surface.roughness = std::min(one.surface.roughness, lobe == Lobe::anisotropic_ggx ? 0.7 : 1);
  }
  return cases;
}

void check_shape(Probe& probe, Lobe lobe, LightType type) {
  const std::pair<std::string_view, reference::Domain> domains[] = {
      {"usual", {.type = type, .half_size = {0.001, 1}, .roughness = {0.045, 1}}},
      {"near and grazing",
       {.type = type, .half_size = {1, 100}, .roughness = {0.045, 1}, .view_cosine = {0.001, 0.4}}}};
  for (const auto& [name, domain] : domains) {
    const Output output = lobe == Lobe::fresnel_diffuse ? Output::diffuse : Output::specular;
    const Frame& frame = probe.measure(name, random_cases(lobe, domain), output);
    if (lobe == Lobe::fresnel_diffuse) {
      probe.expect_match(name, frame, tolerance::fresnel_diffuse);
    } else {
      probe.expect_summed_match(name, frame, integrated);
    }
    if (lobe != Lobe::anisotropic_ggx) continue;
    probe.expect_peak(std::string(name) + " at its brightest", frame, frame.rendered, "of the source")
        .if_black(0)
        .ideally(1)
        .below(1 + tolerance::arithmetic.relative, "a surface makes no light");
  }
}

void check_slight_anisotropy(Probe& probe) {
  std::vector<Case> cases = random_cases(Lobe::anisotropic_ggx, {.roughness = {0.045, 1}});
  for (Case& one : cases) one.surface.anisotropy = 1e-4;
  const Frame& slight = probe.measure("slight", cases, Output::specular);
  for (Case& one : cases) one.surface.lobe = Lobe::ggx;
  const Frame& none = probe.measure("none", cases, Output::specular);
  probe.expect_share("meets isotropic GGX", difference(slight.rendered, none.rendered))
      .below(tolerance::point_specular.relative, tolerance::point_specular.basis);
}

// Along a line 2 cm under a panel of 2 m, on which 64 samples would lie 25 cm apart.
void check_sheen_beside_a_panel(Probe& probe) {
  std::vector<Case> cases;
  for (int i = 0; i < 64; ++i) {
    cases.push_back(
        {placed(rect(2, 2), {0, 0, 0.02}),
         {.position = {i / 64.0 - 0.05, 0.3, 0}, .view = {1, 0.5, 0.6}, .f0 = Rgb(1), .lobe = Lobe::sheen}});
  }
  probe.expect_match("has no dots", probe.measure("line", cases, Output::specular, 64), integrated);
}

void sampled_lobes(Probe& probe) {
  // The lobes know nothing of the shapes, so one of each covers both.
  const std::pair<Lobe, Light> pairs[] = {{Lobe::anisotropic_ggx, rect(1.5, 1)},
                                          {Lobe::sheen, sphere(0.7)},
                                          {Lobe::phong, disk(0.7)},
                                          {Lobe::blinn_phong, tube(2, 0.3)}};
  for (const auto& pair : pairs)
    probe.section(name_of(pair.first), [&] { check_lobe(probe, pair.first, pair.second); });
  for (const Lobe lobe : {Lobe::anisotropic_ggx, Lobe::sheen, Lobe::fresnel_diffuse}) {
    for (const LightType type : shapes) {
      probe.section(std::string(name_of(lobe)) + " under a " + std::string(name_of(type)),
                    [&] { check_shape(probe, lobe, type); });
    }
  }
  probe.section("slight anisotropy", [&] { check_slight_anisotropy(probe); });
  probe.section("sheen beside a panel", [&] { check_sheen_beside_a_panel(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"sampled_lobes", "Anisotropic, sheen, Fresnel-weighted diffuse and classic lobes are right under emitters.",
       "the reference, on seeded random cases; the sampled model itself"},
      lux::sampled_lobes);
}
