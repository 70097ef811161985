// An environment's light must come from the right directions, and be blurred by the right amount. No split sum can
// follow the true lobe at an oblique view, so a source that declares one is held to an ideal split sum, and its
// distance from the truth is measured beside that.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/probe/skies.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

constexpr Tolerance resampled_map{
    .relative = 0.02, .basis = "twice the 1% by which a blur of one texel, as in a cube map, changes this sky"};
constexpr Tolerance sampled_lobe{
    .relative = 0.044, .basis = "the most by which 64 filtered importance samples miss GGX on photographed skies"};

constexpr Vec3 usual_eye{0.3, 0.25, 1};

// Red, green and blue rise along the sky's three axes. Any blur, and nine harmonics too, leave the direction readable.
void check_orientation(Probe& probe, const Light& sky) {
  probe.section("diffuse", [&] {
    probe.expect_match("each normal", probe.render("ball", ball_under(sky, usual_eye)), tolerance::sky_diffuse);
  });
  probe.section("specular", [&] {
    const Frame& frame = probe.render("ball", ball_under(sky, usual_eye, mirror_metal(0)), Output::specular);
    probe.expect_summed_match("each reflection", frame,
                              {.relative = 0.005, .basis = "what a turn of the map by 0.7 degrees does to this sky"});
  });
}

// A strip through the highlight of a lamp behind the camera, where a split sum has the lobe's true shape.
void check_width(Probe& probe, const Light& sky, double roughness) {
  Scene scene = ball_under(sky, {0, 0, 1}, mirror_metal(roughness));
  const double half_metres = std::min(3 * roughness * roughness, 0.85);
  scene.camera.target = Vec3(0.02 * half_metres, 0, 0);
  scene.camera.width = 31;
  scene.camera.height = 5;
  scene.camera.vertical_fov_degrees = degrees(2 * half_metres / 4.5) * 5 / 31;
  const Frame& frame = probe.render("strip", scene, Output::specular);
  const Pixels row = row_through(frame, scene.camera.target);
  const auto width_of = [&](const Values& values) {
    double sum = 0;
    double top = 0;
    for (const std::size_t pixel : row) {
      sum += values[pixel].r;
      top = std::max(top, values[pixel].r);
    }
    return sum / top;
  };
  probe.expect("width", width_of(frame.rendered) / width_of(frame.reference), "of the truth")
      .under_declared_conventions()
      .near(1, {.relative = 0.05, .basis = "what a change of the roughness by a fortieth of itself does"});
  probe.plot("profile", frame, row, "metres", [&](std::size_t pixel) { return frame.surfaces[pixel].position.x; });
}

enum class Facing { along_z, to_the_peak };

// Between a map's levels the lobe is a blend of two, and far from its true width. But it must still widen with every
// step of roughness. Tiles face the lamp, which is red; the blue of the sky is uniform, and so measures their albedo.
void check_steps(Probe& probe, const Light& sky, const std::vector<double>& roughnesses, Facing facing,
                 const std::string& cause) {
  const auto tiles = static_cast<int>(roughnesses.size());
  constexpr double side = 0.02;
  const int pixels = facing == Facing::to_the_peak ? 3 : 5;  // Each is a costly integral, and only the middle is read.
  const auto centre_of = [&](int tile) { return Vec3(side * (tile - (tiles - 1) / 2.0), 0, 0); };
  Scene scene{{},
              {sky},
              {.position = {0, 0, 10},
               .vertical_fov_degrees = degrees(side / 10),
               .near_metres = 5,
               .far_metres = 15,
               .width = pixels * tiles,
               .height = pixels}};
  for (int tile = 0; const double roughness : roughnesses) {
    const Vec3 centre = centre_of(tile++);
    const Vec3 normal = Vec3(0, 0, 1) + (facing == Facing::to_the_peak ? view_from(scene.camera, centre) : Vec3(0));
    scene.objects.push_back({quad_mesh(side, 2 * side), placed_at(centre, normal), mirror_metal(roughness)});
  }
  const Frame& frame = probe.render("tiles", scene, Output::specular);
  const auto fall_of = [&](const Values& values, int tile) {
    const Rgb ratio = values[frame.pixel_at(centre_of(tile))] / values[frame.pixel_at(centre_of(tile + 1))];
    return std::log(ratio.r / ratio.b);
  };
  std::optional<double> least;
  for (int tile = 0; tile + 1 < tiles; ++tile) {
    // A declared least roughness leaves no fall below it, and one of under 1% does not show.
    if (facing == Facing::to_the_peak && fall_of(frame.reference, tile) < 0.01) continue;
    const double share = fall_of(frame.rendered, tile) / fall_of(frame.reference, tile);
    if (!least || std::isnan(share) || share < *least) least = share;
  }
  if (!least) return;
  probe.expect("least fall of the peak", *least, "of the true one")
      .under_declared_conventions()
      .failing_by("environment highlights", cause)
      .above(0.1, "a third of the least that a linear blend of five levels gives");
}

void check_steps_of_roughness(Probe& probe, const Light& lamp) {
  std::vector<double> sixteenths;
  for (int i = 2; i <= 16; ++i) sixteenths.push_back(i / 16.0);
  probe.section("steps of roughness", [&] {
    check_steps(probe, lamp, sixteenths, Facing::along_z,
                "the blur stops growing over some roughnesses: is the nearest level read, or the last one never?");
  });
  // These falls are so small that the lamp's own slope would hide them.
  probe.section("near a mirror", [&] {
    check_steps(probe, lamp, {0.045, 0.0525, 0.0625, 0.089, 0.125}, Facing::to_the_peak,
                "the blur stops growing near a mirror: is there an undeclared least roughness, or no finer level?");
  });
}

// A flat mirror, in which each pixel shows a third of a texel around this direction.
void check_reflection_of(Probe& probe, const Light& sky, const Vec3& direction, const glm::ivec2& size) {
  const Vec3 toward_eye = normalize(direction + Vec3(0.3 * direction.y, 0, 0.3));
  const Camera camera{.position = 2.0 * toward_eye,
                      .up = direction.y == 0 ? Vec3(0, 1, 0) : Vec3(1, 0, 0),
                      .vertical_fov_degrees = 0.45 * size.y,
                      .near_metres = 1,
                      .far_metres = 4,
                      .width = size.x,
                      .height = size.y};
  const Object mirror{quad_mesh(1, 1), placed_at(Vec3(0), toward_eye + direction, {1, 1, 1}), mirror_metal(0)};
  probe.expect_match("each pixel", probe.render("mirror", {{mirror}, {sky}, camera}, Output::specular), resampled_map);
}

void check_seam_and_poles(Probe& probe) {
  const Light sky = painted_sky("ripples", 128, [](const Vec3& unit) {
    // The ripples die out toward the poles, where a clamped map of them would have no one value.
    const double swing = 1 - unit.y * unit.y;
    return 1.0 + 0.6 * Rgb(swing * std::sin(8 * unit.z), swing * std::sin(3 * unit.x), unit.y);
  });
  probe.section("seam", [&] { check_reflection_of(probe, sky, {-1, 0, 0}, {15, 5}); });
  probe.section("upper pole", [&] { check_reflection_of(probe, sky, {0, 1, 0}, {5, 5}); });
  probe.section("lower pole", [&] { check_reflection_of(probe, sky, {0, -1, 0}, {5, 5}); });
}

// `truth` owes nothing to what the source declares, so the limit grows by what that costs.
void expect_near_the_truth(Probe& probe, std::string_view name, const Frame& frame, const Truth& truth,
                           const Tolerance& tolerance) {
  const bool departs = frame.truth.follows_conventions;
  probe.expect_share(name, summed_error(truth, frame.rendered).value, "summed relative error")
      .under_declared_conventions()
      .on_any_cases()
      .below(tolerance.relative + (departs ? summed_error(truth, frame.reference).value : 0),
             departs ? "the error of the declared conventions, plus the limit under them" : tolerance.basis);
}

// Two routes to one picture: a far rect, and a map of it.
void check_pictured_emitter(Probe& probe) {
  Light panel = placed(rect(6000, 3500), {3000, 4000, 6000});
  panel.direction = -panel.position;
  panel.color = {1, 0.8, 0.5};
  const auto [direction, right] = axes_of(panel);
  const auto paint = [&, direction = direction, right = right](const Vec3& unit) {
    const Vec3 hit = unit * (dot(panel.position, direction) / dot(unit, direction)) - panel.position;
    const bool is_inside = dot(unit, direction) < 0 && std::abs(dot(hit, right)) < panel.width / 2 &&
                           std::abs(dot(hit, cross(right, direction))) < panel.height / 2;
    return is_inside ? panel.color : Rgb(0);
  };
  const Light sky = painted_sky("panel", 128, paint, 3);
  for (const auto& [output, tolerance] :
       {std::pair(Output::diffuse, tolerance::sky_diffuse), {Output::specular, tolerance::sky_specular}}) {
    probe.section(output == Output::diffuse ? "diffuse" : "specular", [&, output = output, tolerance = tolerance] {
      const Frame& frame = probe.render("ball", ball_under(sky, usual_eye, mirror_metal(0.5)), output);
      Question of_panel = frame;
      of_panel.lights = {panel};
      expect_near_the_truth(probe, "against the emitter", frame, truth_of(of_panel, frame.judged()), tolerance);
    });
  }
}

// A ball on a floor, which is seen at up to 80 degrees from its normal.
void check_studio(Probe& probe, const Light& sky, const Material& material, Output output) {
  Scene scene = ball_under(sky, {-0.55, 0.3, 1}, material);
  scene.objects.push_back({quad_mesh(6, 6), placed_at({0, -1, 0}, {0, 1, 0}), material});
  scene.camera.target.y = -0.3;
  scene.camera.width = 48;
  scene.camera.vertical_fov_degrees = 32;
  const Frame& frame = probe.render("ball", scene, output);
  const Tolerance& tolerance = output == Output::diffuse ? tolerance::sky_diffuse : tolerance::sky_specular;
  probe.expect_summed_match("against the reference", frame, tolerance);
  expect_near_the_truth(probe, "distance from the truth", frame,
                        frame.truth.follows_conventions ? truth_of(frame, frame.judged()) : frame.truth, tolerance);
}

void check_other_lobe(Probe& probe, Light sky, Lobe lobe) {
  reference::RandomCases random(5);
  std::vector<Case> cases;
  while (cases.size() < 64) {
    sky.up = random.direction();
    sky.forward = random.around(sky.up, 0);
    cases.push_back({sky,
                     {.view = random.around({0, 0, 1}, random.uniform({0.2, 1})),
                      .roughness = random.uniform({0.3, 1}),
                      .f0 = {1, 0.5, 0.04},
                      .lobe = lobe,
                      .anisotropy = random.uniform({lobe == Lobe::medium ? -0.8 : 0, 0.8}),
                      .shininess = random.log_uniform({2, 500})}});
  }
  if (lobe == Lobe::fresnel_diffuse) {
    probe.expect_match("against the reference", probe.measure("cases", cases, Output::diffuse, 8),
                       {.relative = 0.01, .basis = "the least step of brightness that the eye can see"});
  } else {
    probe.expect_summed_match("against the reference", probe.measure("cases", cases, Output::specular, 8),
                              sampled_lobe);
  }
}

void environment_shape(Probe& probe) {
  Light axes = painted_sky("axes", 128, [](const Vec3& unit) { return 1.0 + 0.9 * unit; });
  probe.section("upright", [&] { check_orientation(probe, axes); });
  axes.forward = {0.6, 0, -0.8};
  probe.section("turned", [&] { check_orientation(probe, axes); });
  axes.up = {0.8, 0.3, 0.6};
  probe.section("tilted", [&] { check_orientation(probe, axes); });

  const Light lamp = painted_sky("lamp", 128, [](const Vec3& unit) {
    const double nits = 100 * std::exp(800 * (unit.z - 1));
    return Rgb(nits, nits, 1);
  });
  for (const double roughness : {0.25, 0.5, 0.75}) {
    probe.section(fmt::format("roughness {}", roughness), [&] { check_width(probe, lamp, roughness); });
  }
  check_steps_of_roughness(probe, lamp);
  check_seam_and_poles(probe);
  probe.section("a pictured rect", [&] { check_pictured_emitter(probe); });

  Light studio = studio_sky();
  studio.color = {1, 0.8, 0.55};
  studio.intensity = 10'000;  // As by day, when a highlight is past the largest half float.
  probe.section("studio diffuse", [&] { check_studio(probe, studio, {}, Output::diffuse); });
  probe.section("studio metal", [&] { check_studio(probe, studio, mirror_metal(0.25), Output::specular); });
  probe.section("studio dielectric", [&] { check_studio(probe, studio, {.roughness = 0.5}, Output::specular); });
  for (const Lobe lobe :
       {Lobe::anisotropic_ggx, Lobe::sheen, Lobe::phong, Lobe::blinn_phong, Lobe::medium, Lobe::fresnel_diffuse}) {
    probe.section(name_of(lobe), [&] {
      probe.require(Ability::other_lobes);
      check_other_lobe(probe, studio, lobe);
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"environment_shape", "An environment is the right way round, has no seams, and is blurred as the lobe says.",
       "the reference; the emitter that a map pictures"},
      lux::environment_shape);
}
