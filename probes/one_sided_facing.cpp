// A rect or disk shines from its front alone. Behind it there is no light at all, so not even a float's rounding is
// allowed there; a highlight that leaks through is the usual fault. A two-sided one is the same from either side.
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

void check_facing(Probe& probe, const Light& light, Output output) {
  const auto render = [&](std::string_view name, const Vec3& direction, bool two_sided) -> const Frame& {
    Light turned = light;
    turned.direction = direction;
    turned.two_sided = two_sided;
    return probe.render(name, wall_lit_by(turned, 0.05, mirror_metal(0.4)), output);
  };
  const Vec3 toward_wall(0.15, 0.1, -1);  // Its plane meets the wall well outside the view.
  const Frame& facing = render("facing", toward_wall, false);
  const Frame& away = render("turned away", -toward_wall, false);

  probe.expect("facing", peak(facing.rendered), "nits")
      .under_declared_conventions()
      .above(peak(facing.reference) / 2, "it is lit");
  probe.expect_peak("turned away", away, away.rendered, "nits")
      .resting_on({&away})
      .under_any_conventions()
      .on_any_cases()
      .near(0, tolerance::exact);

  const bool fitted = output == Output::specular && light.model == Model::physical;
  const Tolerance& limit = fitted ? tolerance::fitted_specular : tolerance::exact_diffuse;
  if (fitted) {
    probe.expect_summed_match("facing, against the reference", facing, limit);
  } else {
    probe.expect_match("facing, against the reference", facing, limit);
  }

  probe.section("two-sided", [&] {
    const Frame& two_sided = render("turned away", -toward_wall, true);
    probe.expect_share("against facing", difference(two_sided.rendered, facing.rendered))
        .under_any_conventions()
        .below(limit.relative, limit.basis);
  });
}

void one_sided_facing(Probe& probe) {
  probe.compile_ahead({LightType::rect, LightType::disk}, {Model::physical, Model::wrap});
  for (const Model model : {Model::physical, Model::wrap}) {
    for (Light shape : {rect(1.2, 0.6), disk(0.5)}) {
      shape.intensity = 50;
      const Light light = placed(shape, {0, 0, 1.5}, model);
      probe.section(name_of(model), [&] {
        probe.section(name_of(light.type), [&] {
          probe.section("matte", [&] { check_facing(probe, light, Output::diffuse); });
          probe.section("glossy", [&] { check_facing(probe, light, Output::specular); });
        });
      });
    }
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"one_sided_facing", "A rect or disk gives exactly nothing behind it, unless it is two-sided.",
                          "exact zero; symmetry; the reference"},
                         lux::one_sided_facing);
}
