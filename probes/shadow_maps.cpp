// A shadow map compares depths that it sampled at other points than those it shades. Too little bias lets a lit surface
// shadow itself, which is acne; too much lifts a shadow off the foot of its caster, and lets light through thin walls.
// Either is easy to cure alone, so all are measured at one setting, in units that show what a setting buys.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "luxprobe/probe/shadow_stage.h"

namespace lux {
namespace {

using Sample = Shadow::Sample;

// A row of tiles, each turned further from the light. None stands in another's way.
void acne_on_slopes(Probe& probe, LightType type) {
  const std::vector<double> angles{0, 30, 45, 60, 75, 80, 85};
  const Vec3 middle(0, 1, 0);
  const Light light = aimed(hard_light(type), middle + Vec3(0, 3.2, -2.4), middle);
  const auto centre_of = [&](std::size_t tile) { return middle + Vec3(0.45 * (static_cast<double>(tile) - 3), 0, 0); };
  Scene scene{{floor_of()}, {light}, looking_down_on(middle, 0.6, 160, 28)};
  scene.camera.up = {0, 0, -1};
  std::vector<Vec3> normals;
  for (std::size_t tile = 0; tile < angles.size(); ++tile) {
    const Vec3 to_light = is_placed(type) ? normalize(light.position - centre_of(tile)) : -light.direction;
    const Vec3 away = normalize(cross(Vec3(1, 0, 0), to_light));
    normals.push_back(std::cos(radians(angles[tile])) * to_light + std::sin(radians(angles[tile])) * away);
    scene.objects.push_back({box_mesh({0.3, 0.4, 0.05}), placed_at(centre_of(tile), normals.back())});
  }
  const Shadow shadow(probe, "tiles", scene);

  std::vector<double> darkening;
  for (std::size_t tile = 0; tile < angles.size(); ++tile) {
    double lost = 0;
    double count = 0;
    for (const Sample& each : shadow.samples()) {
      if (each.object != static_cast<int>(tile) + 1 || dot(each.normal, normals[tile]) < 0.99) continue;
      if (distance(each.position, centre_of(tile)) > 0.12) continue;  // Clear of its silhouette.
      lost += std::abs(1 - each.shown);
      ++count;
    }
    darkening.push_back(count > 0 ? 100 * lost / count : NAN);
  }
  shadow.expect("acne up to 60 degrees", worst_of({darkening.begin(), darkening.begin() + 4}), "% darker", acne)
      .near(0, shadow_limit::brightness);
  shadow.expect("acne up to 85 degrees", worst_of(darkening), "% darker", acne).near(0, shadow_limit::brightness);
  probe.plot({.name = "acne",
              .x_label = "degrees from the light",
              .y_label = "% darker",
              .x = angles,
              .measured = darkening,
              .expected = std::vector(angles.size(), 0.0)});
}

// Only a thin caster shows the gap: a thick one hides it under itself.
void contact_gap(Probe& probe, LightType type) {
  constexpr double reach = 0.6;
  const Shadow shadow(probe, "wall",
                      {{floor_of(), box_between({-board_metres, 0, -1.5}, {0, 1.5, 1.5})},
                       {aimed(hard_light(type), {-2.8, 2.8, 0.4})},
                       looking_down_on({reach / 2, 0, 0}, 0.3, 96, 40)});
  const Vec2 along(-0.09, 0.09);
  // What is as light far from the wall is a leak, which has checks of its own.
  const double farthest = shadow.mean({{0.9 * reach, reach}, along});
  const double leak = farthest < 0.5 ? farthest : 0;
  const double gap = reach * (shadow.mean({{0, reach}, along}) - leak) / (1 - leak);
  shadow
      .expect("contact gap", 1000 * gap, "mm",
              "peter-panning: the shadow starts away from the foot of its caster; lower the depth bias")
      .near(0, shadow_limit::position);
}

// The mean of the brightest fiftieth of a floor that should be dark, in percent: light may leak along a thin line.
double leak_in(const Shadow& shadow) {
  std::vector<Sample> samples = shadow.samples_in({{-0.25, 0.25}, {-0.3, 0.3}});
  const auto rank = [](const Sample& each) { return std::isnan(each.shown) ? INFINITY : largest_channel(each.shares); };
  std::ranges::sort(samples, std::greater(), rank);
  samples.resize((samples.size() + 49) / 50);
  double sum = 0;
  for (const Sample& each : samples) sum += rank(each);
  return samples.empty() ? NAN : 100 * sum / static_cast<double>(samples.size());
}

Object board_at(double height, const Vec2& x, const Vec2& z = {-1.2, 1.2}) {
  return box_between({x[0], height, z[0]}, {x[1], height + board_metres, z[1]});
}

void leaks(Probe& probe, LightType type) {
  const Light light = aimed(hard_light(type), {-1, 4, 0.3});
  const Shadow thin(probe, "board", {{floor_of(), board_at(0.15, {-1.2, 1.2})}, {light}, looking_under(0.15)});
  thin.expect(
          "leak through a thin wall", leak_in(thin), "%",
          "a leak: light gets through a board 15 cm above the floor; lower the bias, and give shadows full strength")
      .near(0, shadow_limit::brightness);

  // Variance and moment maps take the upper edge's spread of depths for a gap in the lower board.
  const Shadow both(
      probe, "boards",
      {{floor_of(), board_at(0.6, {-1.2, 1.2}), board_at(2.4, {-1.6, -0.6})}, {light}, looking_under(0.6)});
  both.expect("leak under overlapping casters", leak_in(both), "%",
              "a leak: light shows where one caster lies over another, as it does under a variance map")
      .near(0, shadow_limit::brightness);
}

// However an engine blurs an edge, the middle of the blur must be where the edge is, whichever way that runs.
void edge_position(Probe& probe, LightType type) {
  constexpr const char* misplaced =
      "the shadow's edge is out of place: is the map too coarse, its normal offset too long, or its lookup shifted?";
  const Scene scene{{floor_of(), board_at(1, {-2.5, -1})},
                    {aimed(hard_light(type), {-3, 3, 0.6})},
                    looking_down_on({0, 0, 0}, 0.6, 72, 64)};
  const Shadow shadow(probe, "edge", scene);
  const EdgeReading edge(shadow, 0.2, {-0.25, 0.25});
  shadow.expect("acne on the floor", 100 * (1 - edge.lit), "% darker", acne).near(0, shadow_limit::brightness);
  shadow.expect("edge position", 1000 * edge.shift, "mm", misplaced).near(0, shadow_limit::position);

  std::vector<double> strays;
  for (int i = -5; i < 5; ++i) strays.push_back(EdgeReading(shadow, 0.2, 0.05 * Vec2(i, i + 1)).shift - edge.shift);
  shadow
      .expect("raggedness of the edge", 1000 * worst_of(strays), "mm",
              "the shadow's edge is ragged: is the map too coarse?")
      .near(0, shadow_limit::position);

  const Shadow turned(probe, "turned", scene, {.turn = placed_at(Vec3(0), {1, 0, 0}, {0, 0, -1})});
  turned
      .expect("edge position, a quarter turn on", 1000 * EdgeReading(turned, 0.2, {-0.25, 0.25}).shift, "mm", misplaced)
      .near(0, shadow_limit::position);
}

// Of one edge, read in stretches along its length. `units` turns each one's shift into the unit of the limit.
void expect_no_steps(const Shadow& shadow, const std::vector<EdgeReading>& stretches, const std::vector<double>& units,
                     std::string_view unit, const Tolerance& limit, std::string_view cause) {
  std::vector<double> jumps;
  std::vector<double> steps;
  for (std::size_t i = 1; i < stretches.size(); ++i) {
    jumps.push_back(units[i] * (stretches[i].shift - stretches[i - 1].shift));
    steps.push_back(100 * (stretches[i].lit - stretches[i - 1].lit));
    steps.push_back(100 * (stretches[i].dark - stretches[i - 1].dark));
  }
  shadow.expect("step in the edge", worst_of(jumps), unit, cause).near(0, limit);
  shadow.expect("step in brightness", worst_of(steps), "%", cause).near(0, shadow_limit::brightness);
}

// The light is 1.2 m up, so the lower face of its cube ends at z = 1.2.
void cube_faces(Probe& probe) {
  const Shadow shadow(probe, "seam",
                      {{floor_of(), board_at(0.6, {-1.5, -0.45}, {-0.5, 2})},
                       {aimed(hard_light(LightType::point), {-0.9, 1.2, 0}, {0, 0, 1.2})},
                       looking_down_on({0, 0, 1.2}, 0.9, 64, 96)});
  std::vector<EdgeReading> stretches;
  for (int i = 0; i < 5; ++i) stretches.emplace_back(shadow, 0.15, Vec2(0.825, 0.975) + 0.15 * i);
  expect_no_steps(shadow, stretches, std::vector(stretches.size(), 1000.0), "mm",
                  {.absolute = shadow_limit::position.absolute / 2, .basis = "half the limit on an edge's position"},
                  "a seam: the shadow changes where two faces of the cube map meet");
}

// An edge that runs from 4 to 32 m away, through any cascades. Farther ones may be coarser, as pixels are.
void cascades(Probe& probe) {
  const Shadow shadow(probe, "seam",
                      {{floor_of({12, 44}, {0, 0, -20}), board_at(1, {-4, -1}, {-41, 1})},
                       {aimed(hard_light(LightType::directional), {-3, 3, 0.6})},
                       {.position = {0.7, 4, 0},
                        .target = {0, 0, -8},
                        .vertical_fov_degrees = 42,
                        .near_metres = 0.1,
                        .far_metres = 60,
                        .width = 56,
                        .height = 192}});
  std::vector<EdgeReading> stretches;
  std::vector<double> units;
  for (int i = 0; i < 6; ++i) {
    const double metres = 4 * std::exp2(i / 2.0);
    stretches.emplace_back(shadow, 0.04 * metres, -metres * Vec2(std::sqrt(2.0), 1));
    units.push_back(1000 * 10 / metres);
  }
  expect_no_steps(shadow, stretches, units, "mm for each 10 m of distance",
                  {.absolute = 40, .basis = "one pixel of this frame, which is the least step that it shows whole"},
                  "a seam: the shadow changes with distance, between two cascades or where the last one ends");
}

void shadow_maps(Probe& probe) {
  for (const LightType type : {LightType::directional, LightType::spot, LightType::point}) {
    probe.section(name_of(type), [&] {
      acne_on_slopes(probe, type);
      contact_gap(probe, type);
      leaks(probe, type);
      edge_position(probe, type);
    });
  }
  probe.section("cube faces", [&] { cube_faces(probe); });
  probe.section("cascades", [&] { cascades(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"shadow_maps", "At one bias, shadows have no acne, gap, leak or seam, and their edges are in place.",
       "full light and full shadow; the reference's edges"},
      lux::shadow_maps);
}
