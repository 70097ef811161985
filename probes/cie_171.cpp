// The direct-light cases of CIE 171:2006, by which lighting design programs are assessed. The room is 4 by 4 metres and
// 3 high, and reflects nothing. Each of its surfaces is laid in turn in the plane z = 0.
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "luxprobe/model/profile.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr double ceiling = 3;
constexpr double grid = 0.25;  // Every measuring point is a multiple of this from the origin.

constexpr Tolerance two_decimals{
    .relative = 1e-3,
    .absolute = 0.005,
    .basis = "the known value is rounded to 0.005 lux, and an exact integral may be 0.1% off"};
constexpr Tolerance tabulated_cosine{
    .relative = 1e-3,
    .basis = "a cosine that is linear between whole degrees is within 4e-5, and atan may be 1e-3 radians off"};

double lux_at(const Frame& frame, const Vec3& point) { return pi * luminance_at(frame, frame.rendered, point); }

// Case 5.2: a lamp of 1000 cos(angle) candela in the middle of the ceiling.
void check_point_source(Probe& probe, const std::shared_ptr<const Profile>& profile) {
  const Light lamp{.falloff = Falloff::gltf, .profile = profile};
  const Frame& floor = probe.render("floor", wall_lit_by(placed(lamp, {0, 0, ceiling}), grid));
  for (const Vec2& point : std::array<Vec2, 4>{{{0, 0}, {1, 0}, {1, 1}, {1.5, 1.5}}}) {
    probe.expect(fmt::format("at {:g}, {:g}", point.x, point.y), lux_at(floor, {point, 0}), "lux")
        .near(9000 / std::pow(9 + dot(point, point), 2), tabulated_cosine);
  }
}

std::shared_ptr<const Profile> diffuse_profile() {
  Profile profile{.horizontal = {0, 180, 360}, .file = "diffuse.ies"};
  for (int angle = 0; angle <= 180; ++angle) profile.vertical.push_back(angle);
  for (int slice = 0; slice < 3; ++slice) {
    for (const double angle : profile.vertical)
      profile.candela.push_back(angle < 90 ? 1000 * std::cos(radians(angle)) : 0);
  }
  return std::make_shared<const Profile>(std::move(profile));
}

// Case 5.3: a square of 1 metre and 1000 nits there. The points are half a metre apart on each surface's centre line.
void check_area_source(Probe& probe) {
  Light panel = rect(1, 1);
  panel.intensity = 1000;
  const Frame& floor = probe.render("floor", wall_lit_by(placed(panel, {0, 0, ceiling}), grid));
  double from_wall = 0.25;
  for (const double lux : {61.42, 79.26, 95.67, 105.78}) {
    probe.expect(fmt::format("floor, {:g} m from the wall", from_wall), lux_at(floor, {0, from_wall - 2, 0}), "lux")
        .near(lux, two_decimals);
    from_wall += 0.5;
  }

  panel.direction = {0, -1, 0};
  const Frame& wall = probe.render("wall", wall_lit_by(placed(panel, {0, ceiling, 2}), grid));
  double height = 2.75;
  for (const double lux : {32.68, 75.19, 81.32, 69.06, 53.40, 40.00}) {
    probe.expect(fmt::format("wall, {:g} m high", height), lux_at(wall, {0, height, 0}), "lux").near(lux, two_decimals);
    height -= 0.5;
  }
}

void cie_171(Probe& probe) {
  probe.section("point source", [&] { check_point_source(probe, diffuse_profile()); });
  probe.section("area source", [&] { check_area_source(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"cie_171", "Direct light meets the test cases of CIE 171:2006.", "the cases' closed forms and form factors"},
      lux::cie_171);
}
