// A shadow map holds only what its own camera sees, and each pass must remember to read it. So shadows go missing
// whole: toward the rim of a cone, on a face of a cube, near the light or far from it, in highlights, or for a second
// light. Each check here reads the middle of a shadow that is 80 cm wide, which no blur or bias of a working map
// reaches.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "luxprobe/probe/shadow_stage.h"

namespace lux {
namespace {

constexpr double shadow_metres = 0.8;
constexpr double light_height = 4;
constexpr double tile_height = 2.8;  // Above the camera.

// The point between `target` and the light that is so far above it.
Vec3 toward(const Light& light, const Vec3& target, double height) {
  const Vec3 to_light = is_placed(light.type) ? light.position - target : -light.direction;
  return target + to_light * (height / to_light.y);
}

double side_of_tile(const Vec3& target, const Light& light, double height) {
  return shadow_metres * (is_placed(light.type) ? 1 - height / (light.position.y - target.y) : 1);
}

// The level tile that shades the square about `target`, from so far above it.
Object tile_over(const Vec3& target, const Light& light, double height) {
  const double side = side_of_tile(target, light, height);
  return {box_mesh({side, board_metres, side}), placed_at(toward(light, target, height))};
}

Light overhead(LightType type, double height = light_height) { return aimed(hard_light(type), {0.05, height, 0.03}); }

Camera over_the_floor() { return looking_down_on({0, 0, 0}, 5.2, 56, 56); }

void expect_dark_at(const Shadow& shadow, std::string_view name, const std::vector<Vec3>& targets,
                    std::string_view cause) {
  std::vector<double> leaks;
  leaks.reserve(targets.size());
  for (const Vec3& target : targets) leaks.push_back(100 * shadow.brightest_near(target, 0.2 * shadow_metres));
  shadow.expect(name, worst_of(leaks), "%", cause).near(0, shadow_limit::brightness);
}

// True if the shadows toward the rim are there.
bool all_over_the_map(Probe& probe, LightType type) {
  const Light light = overhead(type);
  // A spot's cone ends at 35 degrees, and these are at 29.
  const std::vector<Vec3> rim{{1.55, 0, 1.55}, {-1.55, 0, 1.55}, {1.55, 0, -1.55}, {-1.55, 0, -1.55}};
  const Vec3 middle(0);
  const Vec3 block_top(-1.3, 0.3, 0);
  Scene scene{{floor_of(), box_between({-1.75, 0, -0.45}, {-0.85, block_top.y, 0.45})}, {light}, over_the_floor()};
  for (const Vec3& target : rim) scene.objects.push_back(tile_over(target, light, tile_height));
  scene.objects.push_back(tile_over(block_top, light, tile_height));
  scene.objects.push_back(tile_over(middle, light, light_height - 0.3));
  if (is_placed(type)) scene.objects.push_back(box_between({-2, light_height + 0.5, -2}, {2, light_height + 0.6, 2}));

  const Shadow shadow(probe, "tiles", scene);
  expect_dark_at(shadow, "toward the rim", rim,
                 "a shadow is missing: is the map narrower than the light, or is a small or high caster left out?");
  expect_dark_at(shadow, "on a second receiver", {block_top}, "a shadow is missing on an object that also casts");
  const bool works = shadow.brightest_near(rim.front(), 0.2 * shadow_metres) < 0.5;
  if (!is_placed(type)) return works;
  expect_dark_at(shadow, "of a caster 30 cm from the light", {middle},
                 "a shadow is missing: is the caster before the map's near plane?");
  shadow
      .expect("of a caster behind the light", 100 * (1 - shadow.mean({{1, 1.6}, {-0.3, 0.3}})), "% darker",
              "a lit floor is dark: does a caster behind the light cast?")
      .if_black(100)
      .below(75, "halfway from a shadow to the worst acne, which darkens half of a floor");
  return works;
}

void under_one_tile(Probe& probe, std::string_view name, const Light& light, Output output, std::string_view cause) {
  Object floor = floor_of();
  floor.material = output == Output::specular ? mirror_metal(0.7) : Material();
  const Vec3 target(0.3, 0, 0.1);
  const Shadow shadow(
      probe, "tile", {{floor, tile_over(target, light, tile_height)}, {light}, looking_down_on({0, 0, 0}, 2.4, 24, 24)},
      {.output = output, .if_none_falls = cause});
  expect_dark_at(shadow, name, {target}, cause);
}

// A red one and a green one. Each tile hides one of them from a place that the other lights.
void two_lights(Probe& probe, LightType type) {
  Scene scene{{floor_of()}, {}, looking_down_on({0, 0, 0}, 2.4, 24, 24)};
  std::vector<Vec3> targets;
  for (const double side : {-1, 1}) {
    Light& light = scene.lights.emplace_back(aimed(hard_light(type), {1.5 * side, light_height, 0.1}));
    light.color = side < 0 ? Rgb(1, 0, 0) : Rgb(0, 1, 0);
    scene.objects.push_back(tile_over(targets.emplace_back(0, 0, 0.6 * side), light, tile_height));
  }
  const Shadow shadow(probe, "tiles", scene);
  std::vector<double> leaks;  // How much of a light shows in its own shadow; or all, if the other one is dark there.
  for (int channel = 0; channel < 2; ++channel) {
    const Vec3& target = targets[static_cast<std::size_t>(channel)];
    const FloorPatch patch{{-0.16, 0.16}, target.z + Vec2(-0.16, 0.16)};
    const auto share_of = [&](int light) {
      return shadow.mean(patch, [&](const auto& each) { return each.shares[light]; });
    };
    leaks.push_back(share_of(1 - channel) > 0.25 ? 100 * share_of(channel) : 100);
  }
  shadow
      .expect(
          "each has its own shadow", worst_of(leaks), "%",
          "of two lights, one has no shadow or has the other's: is there a limit on their number, or one map for both?")
      .near(0, shadow_limit::brightness);
}

// A pass that culls either side of its triangles still draws every closed mesh, but loses a leaf or a sheet of cloth.
void sheets(Probe& probe, LightType type) {
  const Light light = overhead(type);
  const Vec3 under_front(0.1, 0, 0.6);
  const Vec3 under_back(-0.1, 0, -0.6);
  Scene scene{{floor_of()}, {light}, looking_down_on({0, 0, 0}, 2.4, 24, 24)};
  for (const auto& [target, up] : {std::pair(under_front, 1.0), {under_back, -1.0}}) {
    const double side = side_of_tile(target, light, tile_height);
    scene.objects.push_back({quad_mesh(side, side), placed_at(toward(light, target, tile_height), {0, up, 0})});
  }
  const Shadow shadow(probe, "tiles", scene);
  expect_dark_at(shadow, "of one that faces the light", {under_front},
                 "a single-sided caster has no shadow: does the shadow pass cull front faces?");
  expect_dark_at(shadow, "of one that faces away", {under_back},
                 "a single-sided caster has no shadow: does the shadow pass cull back faces?");
}

// The floor is turned to face a corner of the cube, so that it meets three of the axes.
void faces_of_the_cube(Probe& probe, double sign) {
  const Light light = aimed(hard_light(LightType::point), {0, 1.5, 0});
  const glm::dmat3 turn(placed_at(Vec3(0), {1, -1, 0}, sign * Vec3(1, 1, -2)));
  Scene scene{{floor_of()}, {light}, over_the_floor()};
  std::vector<Vec3> targets;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 along = transpose(turn)[axis];
    scene.objects.push_back(
        tile_over(targets.emplace_back(light.position - along * (light.position.y / along.y)), light, 0.9));
  }
  const Shadow shadow(probe, "tiles", scene, {.turn = turn});
  expect_dark_at(shadow, "on each face", targets, "a shadow is missing on a face of the cube map");
}

void shadow_coverage(Probe& probe) {
  for (const LightType type : {LightType::directional, LightType::spot, LightType::point}) {
    probe.section(name_of(type), [&] {
      bool works = false;
      probe.section("overhead", [&] { works = all_over_the_map(probe, type); });
      // These scenes show their own faults only if the plain one has its shadows.
      const auto cause = [&](std::string_view own) { return works ? own : Showing().if_none_falls; };
      probe.section("highlight", [&] {
        under_one_tile(probe, "in the shadow", overhead(type), Output::specular, cause("highlights are not shadowed"));
      });
      probe.section("two lights", [&] { two_lights(probe, type); });
      probe.section("sheets", [&] { sheets(probe, type); });
      if (!is_placed(type)) return;
      probe.section("12 m away", [&] {
        under_one_tile(probe, "in the shadow", overhead(type, 12), Output::diffuse,
                       cause("a shadow is missing: does the map end before the light's range?"));
      });
    });
  }
  probe.section("three faces of the cube", [&] { faces_of_the_cube(probe, 1); });
  probe.section("the other three", [&] { faces_of_the_cube(probe, -1); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"shadow_coverage", "A shadow falls wherever a light reaches, in both lobes, and for each light.",
       "full shadow behind each tile"},
      lux::shadow_coverage);
}
