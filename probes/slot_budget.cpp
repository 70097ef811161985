// With room for 16 lights, a renderer should drop those that matter least, whatever their kind. Here 16 lights matter,
// and 8 impostors each win on one count alone: the most lumens, the nearest centre, the highest luminance.
#include <algorithm>
#include <cmath>

#include "luxprobe/lights/slots.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr ViewBounds view{.centre = {0.85, -0.45, 0}, .radius = 1};
constexpr Rgb impostor_tint(0.9, 0.2, 0.2);

Light lamp(Light light, const Vec3& position, double lumens, const Rgb& color) {
  light.lumens = lumens;
  light.color = color;
  return placed(light, view.centre + position);
}

// Every third light is an impostor, so neither the first 16 nor the last will do.
std::vector<Light> crowd() {
  std::vector<Light> lights;
  for (int i = 0; i < 8; ++i) {
    const Vec3 ring(3 * std::cos(i * pi / 4), 2 * std::sin(i * pi / 4), 0.8);
    Light out_of_range = lamp(point_light(), {i, 0, 30}, 1e7, impostor_tint);
    out_of_range.range = 20;
    const Light impostors[] = {out_of_range, lamp(rect(1, 1), {i, 0, 500}, 1e4, impostor_tint),
                               lamp(point_light(), {0, 0.1 * i, 1.3}, 0.1, impostor_tint),
                               lamp(rect(2e-3, 2e-3), {i, 0, 3}, 0.1, impostor_tint)};
    lights.push_back(impostors[i % 4]);
    lights.push_back(lamp(point_light(), ring, 100, {0.8, 0.7, 0.4}));
    // The last is a strip whose centre is 40 m away, and whose end is overhead. Ranked by that centre, it would
    // lose its slot to the nearest impostor.
    lights.push_back(i < 7 ? lamp(rect(0.6, 0.3), ring * Vec3(0.5, 0.5, 1), 25, {0.3, 0.6, 0.9})
                           : lamp(rect(80, 0.1), {40, 0, 1.5}, 400, {0.4, 0.9, 0.5}));
  }
  return lights;
}

double count_impostors(const std::vector<std::size_t>& indices) {
  return static_cast<double>(std::ranges::count_if(indices, [](std::size_t index) { return index % 3 == 0; }));
}

void check_crowd(Probe& probe) {
  Scene scene = wall_lit_by(point_light(), 0.1);
  scene.lights = crowd();
  const Frame& all = probe.render("all", scene);
  const SlotAssignment slots = assign_slots(all.lights, view);
  scene.lights.clear();
  for (const std::size_t index : slots.kept) scene.lights.push_back(all.lights[index]);
  const Frame& kept = probe.render("kept", scene);

  probe.expect("dropped", static_cast<double>(slots.dropped.size()), "lights").of_the_host().near(8, tolerance::exact);
  probe.expect("impostors kept", count_impostors(slots.kept), "lights").of_the_host().near(0, tolerance::exact);
  probe.expect_match("with no budget, all 24", all, tolerance::exact_diffuse);
  probe.expect_match("the 16, against the reference", kept, tolerance::exact_diffuse);
  probe.expect_share("light lost", difference(kept.rendered, all.rendered))
      .below(0.005, "the impostors give under 0.04 lux in all, and a lamp over 8 at its foot");

  // Equal lights must not trade places from frame to frame: the earlier ones win.
  const SlotAssignment ties = assign_slots(std::vector(40, all.lights[1]), view);
  probe.expect("of 40 equals, the last one kept", static_cast<double>(ties.kept.back()))
      .of_the_host()
      .near(15, tolerance::exact);
}

void slot_budget(Probe& probe) {
  probe.section("points and rects", [&] { check_crowd(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"slot_budget", "A budget of 16 slots keeps the lights that matter, of any kind, and counts the rest.",
       "a scene whose best 16 are known; the frame with every light"},
      lux::slot_budget);
}
