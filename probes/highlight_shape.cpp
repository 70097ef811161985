// A sum of errors forgives a wrong outline, and the eye does not. A mirror must show a disk and a sphere round, not as
// polygons; a rect that is half sunk in the floor must show only its upper half; and a rough floor, seen at a grazing
// angle, must draw a lamp out toward the eye.
#include <cmath>

#include "luxprobe/lights/units.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr double visible_step = 0.01;
constexpr std::string_view by_eye = "the least step of brightness that the eye can see";

Scene floor_lit_by(const Light& light, double roughness, double eye_height) {
  const Camera camera{
      .position = {0.2, -4, eye_height}, .target = {0.1, -1.5, 0}, .up = {0, 0, 1}, .vertical_fov_degrees = 24};
  return {{{.mesh = quad_mesh(12, 7), .material = mirror_metal(roughness)}}, {light}, camera};
}

// Seen square on, the mirror image of either shape is a circle of its radius. On that rim the value is halfway down a
// steep edge, where an outline that is 0.1% out of round moves it by over 10%.
void check_disc(Probe& probe, const Light& shape) {
  const Light light = placed(shape, {0, 0, 1});
  std::vector<Case> rim;
  for (int i = 0; i < 97; ++i) {
    const Vec3 position = light.radius * Vec3(std::cos(2 * pi * i / 97), std::sin(2 * pi * i / 97), 0);
    rim.push_back({light, {.position = position, .roughness = 0.045, .f0 = Rgb(1)}});
  }
  const Frame& frame = probe.measure("rim", rim, Output::specular, 97);
  probe
      .expect_share("ripple along the rim", difference(frame.rendered, Values(rim.size(), frame.rendered[0])),
                    "of the value")
      .under_any_conventions()
      .below(visible_step, by_eye);
  probe.expect_summed_match("height of the rim", frame, tolerance::fitted_specular);
  const Frame& mirror = probe.render("mirror", wall_lit_by(light, 0.02, mirror_metal(0.045)), Output::specular);
  probe.expect_summed_match("against the reference", mirror, tolerance::fitted_specular);
}

void check_sunk_rect(Probe& probe) {
  const auto render = [&](std::string_view name, double height, double middle) -> const Frame& {
    Light light = placed(rect(0.9, height), {0, 0, middle});
    light.direction = {0.3, -1, 0};
    return probe.render(name, floor_lit_by(light, 0.35, 1.2), Output::specular);
  };
  const Frame& sunk = render("half sunk", 1.6, 0);
  const Frame& standing = render("upper half", 0.8, 0.4);
  probe.expect_share("against its upper half", difference(sunk.rendered, standing.rendered))
      .under_any_conventions()
      .below(visible_step, by_eye);
  probe.expect_summed_match("against the reference", sunk, tolerance::fitted_specular);
}

// The highlight's height in the picture over its width, from the second moments of its squared luminance.
double upright_aspect(const Frame& frame, const Values& values) {
  const auto width = static_cast<std::size_t>(frame.width);
  double total = 0;
  Vec2 first(0), second(0);
  for (const std::size_t pixel : frame.judged()) {
    const Vec2 place(pixel % width, pixel / width);
    const double weight = std::pow(luminance(values[pixel]), 2);
    total += weight;
    first += weight * place;
    second += weight * place * place;
  }
  const Vec2 variance = second / total - first * first / (total * total);
  return std::sqrt(variance.y / variance.x);
}

void check_streak(Probe& probe) {
  const Frame& floor =
      probe.render("floor", floor_lit_by(placed(sphere(0.3), {0, 3, 1.1}), 0.35, 0.6), Output::specular);
  const double aspect = upright_aspect(floor, floor.rendered);
  probe.expect("length over width", aspect)
      .under_declared_conventions()
      .above(1.5, "a round lamp is drawn out toward the eye");
  probe.expect("the same, against the reference", aspect)
      .under_declared_conventions()
      .near(upright_aspect(floor, floor.reference), tolerance::fitted_specular);
  probe.expect_summed_match("against the reference", floor, tolerance::fitted_specular);
}

void highlight_shape(Probe& probe) {
  probe.section("disk", [&] { check_disc(probe, disk(0.45)); });
  probe.section("sphere", [&] { check_disc(probe, sphere(0.45)); });
  probe.section("sunk rect", [&] { check_sunk_rect(probe); });
  probe.section("streak", [&] { check_streak(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"highlight_shape", "A highlight has its emitter's shape: round, cut off at the horizon, or drawn into a streak.",
       "symmetry; the emitter's visible part; the reference"},
      lux::highlight_shape);
}
