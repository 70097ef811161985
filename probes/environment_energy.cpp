// Whatever an environment does to a lobe's shape, it must deliver the light that its image holds. Under a uniform sky a
// white material that loses nothing vanishes; and a sun of one texel gives its luminance times that texel's solid
// angle, however bright it is and wherever it lies.
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "luxprobe/lights/units.h"
#include "luxprobe/probe/core_frames.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/probe/skies.h"

namespace lux {
namespace {

constexpr Tolerance invisible{.relative = 0.005, .basis = "half the least step of brightness that the eye can see"};
constexpr Tolerance albedo{.relative = 0.01, .basis = "the least step of brightness that the eye can see"};

// Balls of four roughnesses in a row.
Scene balls_in(const Light& light, Material material) {
  Scene scene = ball_under(light, {0.02, 0.1, 1});
  const Object ball = scene.objects.front();
  scene.objects.clear();
  double x = -3.3;
  for (const double roughness : {0.1, 0.4, 0.7, 1.0}) {
    material.roughness = roughness;
    scene.objects.push_back({ball.mesh, placed_at({x, 0, 0}), material});
    x += 2.2;
  }
  scene.camera.position *= 4;
  scene.camera.vertical_fov_degrees = 6.5;
  scene.camera.far_metres = 30;
  scene.camera.width = 64;
  scene.camera.height = 16;
  return scene;
}

void check_vanishing(Probe& probe, const Light& furnace) {
  for (const double metallic : {0.0, 0.5, 1.0}) {
    probe.section(fmt::format("metalness {}", metallic), [&] {
      const Frame& frame =
          render_materials(probe, "balls", balls_in(furnace, {.metallic = metallic, .multiple_scattering = true}));
      const LobeFactors& unit = frame.truth.laws.factors_of(furnace.type);
      Values contrast(frame.size(), Rgb(0));
      for (const std::size_t pixel : frame.covered()) contrast[pixel] = abs(frame.rendered[pixel] / unit.diffuse - 1.0);
      probe.expect_peak("contrast with the furnace", frame, contrast, "of its luminance")
          .if_black(1)
          .under_any_conventions()
          .on_any_cases()
          .below(invisible.relative, invisible.basis);
    });
  }
}

void check_furnace(Probe& probe) {
  const Light white = environment_light();
  probe.section("diffuse", [&] {
    probe.expect_match("albedo", probe.render("ball", ball_under(white, {0.2, 0.3, 1})), tolerance::sky_diffuse);
  });
  probe.section("specular", [&] {
    const Material metal{.base_color = {1, 0.5, 0.1}, .metallic = 1};
    probe.expect_summed_match("albedo", probe.render("balls", balls_in(white, metal), Output::specular), albedo);
  });
  // Engines let F90 fall where f0 is below 0.02. The rim of a dark ball shows little else.
  probe.section("low f0", [&] {
    Scene scene = ball_under(white, {0.2, 0.3, 1}, {.base_color = Rgb(0.005), .metallic = 1, .roughness = 0.4});
    scene.camera.width = scene.camera.height = 12;
    probe.expect_summed_match("albedo", probe.render("ball", scene, Output::specular), tolerance::sky_specular);
  });
  check_vanishing(probe, white);
  probe.section("of an emitter", [&] {
    probe.require(Ability::inside_emitters);
    check_vanishing(probe, sphere(50));
  });
}

// Over the pixels that the sun lights well.
void expect_energy(Probe& probe, const Frame& frame, const Tolerance& tolerance) {
  const double bright = peak(frame.reference) / 4;
  double shown = 0;
  double truth = 0;
  for (const std::size_t pixel : frame.judged()) {
    if (frame.output == Output::diffuse && largest_channel(frame.reference[pixel]) < bright) continue;
    shown += luminance(frame.rendered[pixel]);
    truth += luminance(frame.reference[pixel]);
  }
  probe.expect("energy", shown / truth, "of the truth")
      .if_black(0)
      .under_declared_conventions()
      .on_any_cases()
      .near(1, tolerance);
}

void check_sun(Probe& probe, const SunnySky& sky) {
  // From here, the terminator is in view.
  const Vec3 toward_eye = sky.to_sun + 1.3 * normalize(cross(sky.to_sun, Vec3(0.1, 1, 0.3)));
  probe.section("diffuse", [&] {
    const Frame& frame = probe.render("ball", ball_under(sky.light, toward_eye));
    expect_energy(probe, frame, tolerance::sky_diffuse);
    probe.expect_match("facing it and beside it", frame, tolerance::sky_diffuse);
  });
  probe.section("specular", [&] {
    const Scene scene = ball_under(sky.light, sky.to_sun + 0.2 * toward_eye, mirror_metal(0.75));
    expect_energy(probe, probe.render("ball", scene, Output::specular), tolerance::sky_specular);
  });
}

void environment_energy(Probe& probe) {
  probe.section("furnace", [&] { check_furnace(probe); });

  struct Sun {
    const char* name;
    int rows;
    Vec2 place;
    double nits;
  };
  // The bright one still fits in a half float.
  constexpr std::array<Sun, 5> suns{{{"dim_sun", 128, {0.63, 0.3}, 500},
                                     {"bright_sun", 128, {0.63, 0.3}, 50'000},
                                     {"high_sun", 128, {0.2, 0.06}, 500},
                                     {"sun_on_the_seam", 128, {0, 0.47}, 500},
                                     {"small_sun", 512, {0.815, 0.38}, 2000}}};
  for (const Sun& sun : suns) {
    probe.section(sun.name, [&] { check_sun(probe, sunny_sky(sun.name, sun.rows, sun.place, sun.nits)); });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"environment_energy", "A white material vanishes under a uniform sky, and a sun in a map gives all its light.",
       "the furnace's own luminance; the reference"},
      lux::environment_energy);
}
