// An error of 1% that is spread over a wall cannot be seen, and a step of 1% across it can. Tables have cells, methods
// are blended, and frames flip where the view meets the normal; each sweep here crosses such places.
#include <algorithm>
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr std::size_t steps = 320;

Vec3 tilted(double angle_degrees) { return {std::sin(radians(angle_degrees)), 0, std::cos(radians(angle_degrees))}; }

// 1 m away, in the direction `angle_degrees` from the normal, and facing the surface.
Light emitter(LightType type, double size, double angle_degrees) {
  Light light{.type = type,
              .direction = -tilted(angle_degrees),
              .right = {0.6, 1, 0.2},
              .width = size,
              .height = size / 2,
              .length = size};
  light.radius = type == LightType::tube ? size / 16 : type == LightType::disk ? size / 2 : size / (2 + size);
  return placed(light, tilted(angle_degrees) + Vec3(0, 0.05, 0));
}

struct Sweep {
  std::string_view name;
  Case (*at)(LightType type, double t);  // t runs from 0 to 1.
};
constexpr Sweep sweeps[] = {
    {"roughness",
     [](LightType type, double t) {
       return Case{emitter(type, 0.6, -50), {.view = tilted(55), .roughness = std::lerp(0.045, 1, t)}};
     }},
    {"view, through the normal",
     [](LightType type, double t) {
       return Case{emitter(type, 0.8, -25), {.view = tilted(std::lerp(-85, 85, t)), .roughness = 0.45}};
     }},
    {"size, from a millimetre up",
     [](LightType type, double t) {
       Light light = emitter(type, 1e-3 * std::pow(4000, t), -35);
       light.lumens = 100;
       return Case{light, {.view = tilted(45), .roughness = 0.35}};
     }},
    {"position, down through the horizon",
     [](LightType type, double t) {
       return Case{emitter(type, 1, -std::lerp(40, 120, t)), {.view = tilted(70), .roughness = 0.6}};
     }},
    {"facing, through parallel to the mirror ray", [](LightType type, double t) {
       Light light = emitter(type, 1, 0);
       light.direction = -tilted(std::lerp(40, 60, t));
       light.right = tilted(std::lerp(-50, -30, t));
       return Case{light, {.view = tilted(40), .roughness = 0.5}};
     }}};

// A step that lies between its two neighbours is a slope or a bend; how far it lies outside them is a jump. Where the
// reference is the truth it is subtracted first. A jump in the dark is judged against a tenth of the sweep's peak.
Values jumps_along(const Frame& frame, std::size_t sweep, bool against_truth) {
  const Values& truth = frame.truth.smooth();
  const auto first = truth.begin() + static_cast<std::ptrdiff_t>(sweep * steps);
  Rgb brightest(0);
  for (const Rgb& value : std::span(first, steps)) brightest = glm::max(brightest, value);
  const auto rest = [&](std::size_t i) { return frame.rendered[i] - (against_truth ? truth[i] : Rgb(0)); };
  Values jumps(frame.size(), Rgb(0));
  for (std::size_t i = sweep * steps + 2; i + 1 < (sweep + 1) * steps; ++i) {
    if (std::ranges::count(std::span(frame.objects).subspan(i - 2, 4), no_object) > 0) continue;
    const Rgb before = rest(i - 1) - rest(i - 2), step = rest(i) - rest(i - 1), after = rest(i + 1) - rest(i);
    const Rgb jump = step - glm::clamp(step, glm::min(before, after), glm::max(before, after));
    jumps[i] = glm::abs(jump) / glm::max(truth[i], 0.1 * brightest);
  }
  return jumps;
}

void check_sweeps(Probe& probe, LightType type, Model model, Output output) {
  std::vector<Case> cases;
  for (const Sweep& sweep : sweeps) {
    for (std::size_t i = 0; i < steps; ++i) {
      Case& one = cases.emplace_back(sweep.at(type, static_cast<double>(i) / steps));
      one.surface.f0 = {1, 0.5, 0.04};
      one.light.model = model;
      if (model == Model::wrap) one.light.lumens.reset();
    }
  }
  const Frame& frame = probe.measure("sweeps", cases, output, 64);
  probe.expect("brightest", peak(frame.rendered), "nits")
      .under_any_conventions()
      .on_any_cases()
      .above(0, "darkness is smooth too");
  for (std::size_t i = 0; i < std::size(sweeps); ++i) {
    probe.expect_peak(sweeps[i].name, frame, jumps_along(frame, i, model == Model::physical), "largest jump")
        .if_black(1)
        .under_any_conventions()
        .on_any_cases()
        .below(0.005, "half the least step of brightness that the eye can see");
  }
}

void continuity(Probe& probe) {
  for (const LightType type : {LightType::rect, LightType::disk, LightType::sphere, LightType::tube}) {
    probe.section(name_of(type), [&] {
      probe.section("diffuse", [&] { check_sweeps(probe, type, Model::physical, Output::diffuse); });
      probe.section("specular", [&] { check_sweeps(probe, type, Model::physical, Output::specular); });
      probe.section("wrap specular", [&] { check_sweeps(probe, type, Model::wrap, Output::specular); });
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"continuity", "Light has no seam or pop as roughness, view, size, position or facing changes.",
       "the smoothness of the reference along each sweep"},
      lux::continuity);
}
