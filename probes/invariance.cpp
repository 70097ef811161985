// Light knows no origin, no axes and no unit of length, and an emitter is the sum of its parts. These checks need no
// reference, so they hold even where the reference and the shader might share a misreading.
#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Tolerance moved{.relative = 2e-3,
                          .basis = "two results that may each be 1e-3 off; the rounding of the moved inputs is less"};

constexpr Tolerance fitted{.relative = tolerance::fitted_specular.relative,
                           .basis = "no pixel may change by a larger share of the peak than a fit may miss by in sum"};

// Surfaces that face every way, spread under the light.
std::vector<Case> cases_under(Light light) {
  light.position = {0.1, -0.2, 1.5};
  light.direction = {0.2, 0.1, -1};
  light.right = {1, 0.3, 0.1};
  light.range = 6;
  std::vector<Case> cases;
  for (int i = 0; i < 256; ++i) {
    const Vec3 normal = glm::normalize(Vec3(std::sin(1.3 * i), std::cos(2.9 * i), 0.8));
    const Vec3 view = normal + 0.6 * Vec3(std::cos(0.7 * i), std::sin(3.7 * i), 0);
    cases.push_back(
        {light, {{std::sin(5.1 * i), std::cos(1.9 * i), 0}, normal, view, 0.3 + i / 400.0, {0.9, 0.5, 0.04}}});
  }
  return cases;
}

// An emitter keeps its luminance under a scale; a punctual light must grow by the square to stand for the same thing.
std::vector<Case> transformed(std::vector<Case> cases, const glm::dquat& turn, const Vec3& shift, double scale) {
  for (auto& [light, surface] : cases) {
    for (Vec3* direction : {&light.direction, &light.right, &surface.normal, &surface.view})
      *direction = turn * *direction;
    for (Vec3* point : {&light.position, &surface.position}) *point = scale * (turn * *point) + shift;
    for (double* size : {&light.width, &light.height, &light.radius, &light.length, &*light.range}) *size *= scale;
    if (is_punctual(light.type)) light.intensity *= scale * scale;
  }
  return cases;
}

// Over the cases that both frames have. A declared falloff may have a length in it, as 1 / (d^2 + 1) has, and a change
// of scale then changes the light by a known factor.
double change_from(const Frame& still, const Frame& moved_frame) {
  const bool has_own_falloff = is_punctual(still.lights.front().type) &&
                               (still.truth.follows_conventions || moved_frame.truth.follows_conventions);
  Values before, after;
  for (const std::size_t i : moved_frame.covered()) {
    // Where cases are restaged, a bound on the distance can give the two frames different ones.
    const auto view_cosine = [&](const Frame& frame) {
      return glm::dot(glm::normalize(frame.surfaces[i].normal), glm::normalize(frame.surfaces[i].view));
    };
    if (still.objects[i] == no_object || std::abs(view_cosine(still) - view_cosine(moved_frame)) > 1e-9) continue;
    Rgb factor(1);
    if (has_own_falloff) {
      const auto falloff = [&](const Frame& frame) {
        Light bulb = frame.lights[i];
        bulb.type = LightType::point;
        return reference::evaluate(bulb, frame.surfaces[i], {false, false, 0, frame.truth.laws}).facing;
      };
      factor = falloff(moved_frame) / falloff(still);
    }
    before.push_back(still.rendered[i] * factor);
    after.push_back(moved_frame.rendered[i]);
  }
  return after.empty() ? NAN : difference(after, before);
}

void check_motions(Probe& probe, const Light& light, Output output) {
  const std::vector<Case> cases = cases_under(light);
  const Frame& still = probe.measure("still", cases, output, 16);
  probe.expect("brightest", peak(still.rendered), "nits")
      .under_any_conventions()
      .on_any_cases()
      .above(0, "darkness is invariant too");
  // A round emitter has no axis of its own, so any samples or polygon that stand for it are free to turn against it.
  const bool is_round = light.type == LightType::sphere || light.type == LightType::disk;
  const glm::dquat no_turn(1, 0, 0, 0);
  const auto check = [&](std::string_view name, const glm::dquat& turn, const Vec3& shift, double scale) {
    const Tolerance& limit = is_round && output == Output::specular && turn != no_turn ? fitted : moved;
    const std::vector<Case> moved_cases = transformed(cases, turn, shift, scale);
    const auto is_supported = [&](std::size_t i) {
      return !why_unsupported(moved_cases[i].light, moved_cases[i].surface, probe.support());
    };
    if (std::ranges::none_of(still.covered(), is_supported)) return;
    const Frame& frame = probe.measure(name, moved_cases, output, 16);
    probe.expect_share(name, change_from(still, frame))
        .resting_on({&still, &frame})
        .under_any_conventions()
        .on_any_cases()
        .below(limit.relative, limit.basis);
  };
  check("turned and moved", glm::angleAxis(2.2, glm::normalize(Vec3(1, -2, 0.7))), {31, -17, 8}, 1);
  check("turned and enlarged", glm::angleAxis(pi / 2, Vec3(1, 0, 0)), Vec3(0), 300);
  check("shrunk", no_turn, Vec3(0), 0.03);
}

// The horizon crosses the rect for some of the ball's normals, and the halves then clip differently from the whole.
void check_halves(Probe& probe, Output output, const Tolerance& tolerance) {
  Light whole = placed(rect(3, 1), {0.4, 0.8, 2});
  Scene scene = ball_lit_by(whole, 1, mirror_metal(0.4));
  const Frame& of_whole = probe.render("whole", scene, output);
  probe.expect("brightest", peak(of_whole.rendered), "nits")
      .under_any_conventions()
      .on_any_cases()
      .above(0, "darkness is the sum of its halves too");
  scene.lights = {placed(rect(1.5, 1), {-0.35, 0.8, 2}), placed(rect(1.5, 1), {1.15, 0.8, 2})};
  const Frame& of_halves = probe.render("halves", scene, output);
  probe.expect_share("against the whole", difference(of_halves.rendered, of_whole.rendered))
      .under_any_conventions()
      .below(tolerance.relative, tolerance.basis);
}

void invariance(Probe& probe) {
  probe.allow_restaging(1);
  for (const Output output : {Output::diffuse, Output::specular}) {
    probe.section(output == Output::diffuse ? "diffuse" : "specular", [&] {
      for (const Light& light : {point_light(), spot_light(20, 50), directional_light({0, 0, -1}), sphere(0.5),
                                 rect(1.6, 0.7), disk(0.6), tube(1.8, 0.2)}) {
        probe.section(name_of(light.type), [&] { check_motions(probe, light, output); });
      }
      const Tolerance& limit = output == Output::diffuse ? tolerance::exact_diffuse : fitted;
      probe.section("rect in halves", [&] { check_halves(probe, output, limit); });
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"invariance", "Turning, moving or scaling a scene changes nothing, and a rect is the sum of its halves.",
       "the same scene, untransformed"},
      lux::invariance);
}
