// The scene of every first lesson in lighting: ten crates in Phong, under a sun, a lamp and a flashlight in turn. Its
// rules are not physics, but they are rules. The lamp's ambient term fades with distance; the other two's do not.
#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "luxprobe/probe/core_frames.h"

namespace lux {
namespace {

constexpr Material wood{.shading = Shading::phong,
                        .base_color = {0.72, 0.45, 0.2},
                        .diffuse = 0.8,
                        .specular = 1,
                        .ambient = 0.1,
                        .shininess = 32};
constexpr Vec3 places[] = {{0, 0, 0},     {3.2, 2.6, -8},    {-1.9, -1.3, -2}, {-4.6, -0.4, -9}, {2.1, -0.7, -2.5},
                           {-2.4, 2, -5}, {0.9, -2.2, -3.5}, {1.3, 1.5, -2},   {4.4, 0.3, -5},   {-1.5, 0.6, -1}};
constexpr Camera camera{.position = {0.2, 0.3, 4}, .target = {0.1, 0.1, 0}, .width = 144, .height = 96};

// `ambient_factor` is the share of its ambient term that a light gives at a point.
void check_crates(Probe& probe, Light light, const std::function<double(const Vec3&)>& ambient_factor) {
  light.intensity = pi;  // The classic equation has no 1/pi; this makes its light white.
  Scene scene{.lights = {light}, .camera = camera};
  for (const Vec3& place : places) {
    const double turn = radians(20 * static_cast<double>(scene.objects.size()));
    scene.objects.push_back({box_mesh({1, 1, 1}), glm::rotate(placed_at(place), turn, Vec3(1, 0.3, 0.5)), wood});
  }
  const Frame& frame = render_materials(probe, "crates", scene);
  probe.expect_match("against the reference", frame, tolerance::point_specular);

  // Where the light does not reach, the ambient term stands alone.
  Values shadowed;
  Values expected;
  std::vector<bool> seen(scene.objects.size());
  for (const std::size_t pixel : frame.covered()) {
    seen[static_cast<std::size_t>(frame.objects[pixel])] = true;
    const Surface& surface = frame.surfaces[pixel];
    const Vec3 travel = glm::normalize(is_placed(light.type) ? surface.position - light.position : light.direction);
    const bool outside_cone = light.type == LightType::spot && glm::dot(travel, glm::normalize(light.direction)) < 0.95;
    if (glm::dot(travel, surface.normal) < 0.01 && !outside_cone) continue;
    shadowed.push_back(frame.rendered[pixel]);
    expected.push_back(0.1 * wood.base_color * ambient_factor(surface.position));
  }
  probe.expect("crates in view", static_cast<double>(std::ranges::count(seen, true))).near(10, tolerance::exact);
  probe.expect("unlit pixels", static_cast<double>(shadowed.size())).above(50, "enough to show the ambient term");
  probe.expect_share("their ambient term", difference(shadowed, expected))
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
}

void classic_crates(Probe& probe) {
  const auto constant = [](const Vec3& /*position*/) { return 1.0; };
  probe.section("sun", [&] { check_crates(probe, directional_light({-0.2, -1, -0.3}), constant); });
  probe.section("lamp", [&] {
    const Light lamp{.position = {1.2, 1, 2}, .falloff = Falloff::classic};
    check_crates(probe, lamp, [&](const Vec3& position) {
      const double distance = glm::distance(position, lamp.position);
      return 1 / (1 + 0.09 * distance + 0.032 * distance * distance);
    });
  });
  probe.section("flashlight", [&] {
    Light flashlight = placed(spot_light(12.5, 17.5), camera.position);
    flashlight.direction = camera.target - camera.position;
    flashlight.falloff = Falloff::classic;
    flashlight.cone = Cone::linear;
    check_crates(probe, flashlight, constant);
  });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"classic_crates", "Ten Phong crates look as they should under the sun, a lamp and a flashlight.",
       "the classic ambient terms; the reference at every pixel"},
      lux::classic_crates);
}
