// A measured lamp gives its file's candela in each direction. Each profile here is read from the text of an IES file,
// and is first checked where that text says what a meter must read.
#include <cmath>

#include "luxprobe/lights/ies.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr Tolerance profile_angles{
    .relative = 2e-3,
    .basis =
        "Vulkan lets atan be off by 4096 ULP, or 1e-3 radians; these profiles change by twice their value a radian"};

constexpr Tolerance steep_profile{
    .relative = 0.04, .basis = "the same 1e-3 radians, where this beam changes by 35 times its value a radian"};

constexpr double height = 2;
constexpr double step = 0.125;  // Of the pixels.
constexpr double multiplier = 0.7;

Light lamp(const std::string& name, std::string_view table) {
  const std::string text = "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 " + std::string(table);
  return {.position = {0, 0, height},
          .intensity = multiplier,
          .color = {1, 0.7, 0.4},
          .falloff = Falloff::gltf,
          .profile = std::make_shared<const Profile>(parse_ies(text, name))};
}

// After the counts come the type, the luminaire's size, three factors, both lists of angles, and the candela.
constexpr std::string_view batwing = R"(9 1 1 2 0 0 0 1 1 0
  0 22.5 45 67.5 90 112.5 135 157.5 180
  0
  500 700 900 550 300 200 150 150 200)";

constexpr std::string_view wall_washer = R"(5 9 1 2 0 0 0 1 1 0
  0 45 90 135 180
  0 45 90 135 180 225 270 315 360
  600 1200 700 300 200   600 1000 600 250 200   600 750 450 200 200   600 500 300 150 200
  600 300 200 150 200    600 280 180 150 200    600 420 260 200 200   600 800 450 250 200
  600 1200 700 300 200)";

// As real ones are: measured more closely in the beam, with a faint spill, and still lit at its last angle.
constexpr std::string_view downlight = R"(7 1 1 2 0 0 0 1 1 0
  0 5 10 20 35 60 90
  0
  4000 3000 1500 300 30 12 10)";

constexpr std::string_view floodlight = R"(5 5 2 2 0 0 0 1 1 0
  -90 -45 0 45 90
  -90 -45 0 45 90
  200 200 200 200 200   250 350 500 450 250   300 600 1000 850 400   280 480 700 600 320   220 220 220 220 220)";

// The candela that the wall shows at a point, for the white light at an intensity of 1.
void expect_candela(Probe& probe, std::string_view name, const Frame& wall, const Vec2& place, double candela) {
  const Vec3 point(place, 0);
  const double metres = distance(point, wall.lights.front().position);
  const double lux =
      pi * luminance_at(wall, wall.rendered, point) / (multiplier * luminance(wall.lights.front().color));
  probe.expect(name, lux * metres * metres * metres / height, "cd").near(candela, profile_angles);
}

const Frame& lit_wall(Probe& probe, const Light& light) {
  const Frame& wall = probe.render("wall", wall_lit_by(light, step));
  probe.expect_match("against the reference", wall, profile_angles);
  return wall;
}

void check_highlight(Probe& probe, const Light& light) {
  const Frame& wall = probe.render("wall", wall_lit_by(light, step, mirror_metal(0.6)), Output::specular);
  probe.expect_match("against the reference", wall, profile_angles);
}

void photometric_profiles(Probe& probe) {
  const Light round = lamp("batwing.ies", batwing);
  const Light washer = lamp("wall_washer.ies", wall_washer);
  probe.section("round", [&] {
    const Frame& wall = lit_wall(probe, round);
    expect_candela(probe, "straight down", wall, {0, 0}, 500);
    expect_candela(probe, "at 45 degrees", wall, {0, height}, 900);
    expect_candela(probe, "between two angles", wall, {-1, 0}, std::lerp(700, 900, degrees(std::atan(0.5)) / 22.5 - 1));
    probe.plot("profile", wall, row_through(wall, {0, 0, 0}), "metres along the wall",
               [&](std::size_t pixel) { return wall.surfaces[pixel].position.x; });
  });
  probe.section("asymmetric", [&] {
    const Frame& wall = lit_wall(probe, washer);
    expect_candela(probe, "horizontal 0", wall, {height, 0}, 1200);
    expect_candela(probe, "horizontal 90", wall, {0, height}, 750);
    expect_candela(probe, "horizontal 180", wall, {-height, 0}, 300);
    expect_candela(probe, "horizontal 270", wall, {0, -height}, 420);
  });

  Light askew = washer;
  askew.position.z = 1;
  askew.direction = {0.8, 0.5, -0.2};  // The wall then gets light from behind it too.
  askew.right = {0.1, 0.3, 1};
  probe.section("askew", [&] { lit_wall(probe, askew); });
  probe.section("highlight", [&] { check_highlight(probe, askew); });
  Light spot = washer;
  spot.type = LightType::spot;
  spot.inner_degrees = 40;
  spot.outer_degrees = 60;
  probe.section("spot", [&] { lit_wall(probe, spot); });
  probe.section("spot highlight", [&] { check_highlight(probe, spot); });
  probe.section("range", [&] {
    Light ranged = round;
    ranged.range = 5;
    lit_wall(probe, ranged);
  });
  probe.section("narrow beam", [&] {
    Light beam = lamp("downlight.ies", downlight);
    beam.direction = {0.53, 0, -1};
    beam.position.z = 0.8;  // Part of the wall is then past its last angle.
    probe.expect_match("against the reference", probe.render("wall", wall_lit_by(beam, step)), steep_profile);
  });
  probe.section("two lamps", [&] {
    Scene scene = wall_lit_by(placed(round, {-1, 0.3, height}), step);
    scene.lights.push_back(askew);
    probe.expect_match("against the reference", probe.render("wall", scene), profile_angles);
  });
  probe.section("lumens", [&] {
    // One candela all round is 4 pi lumens, whatever the file's own scale.
    Light even = lamp("even.ies", "3 1 1 2 0 0 0 1 1 0  0 90 180  0  250 250 250");
    even.lumens = 4 * pi * 800 * multiplier;
    expect_candela(probe, "rescaled", lit_wall(probe, even), {1, 1}, 800);
  });
  probe.section("type B", [&] {
    probe.require(Ability::type_b_profiles);
    const Frame& wall = lit_wall(probe, lamp("floodlight.ies", floodlight));
    expect_candela(probe, "vertical 45", wall, {height, 0}, 850);
    expect_candela(probe, "horizontal 45, which is clockwise", wall, {0, -height}, 700);
    // The planes turn about the sideways axis, so this point is at a vertical 45 and a horizontal 35.3.
    expect_candela(probe, "off both axes", wall, {height, -height},
                   std::lerp(850, 600, degrees(std::atan(std::sqrt(0.5))) / 45));
  });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"photometric_profiles", "A point or spot gives the candela of its IES file in every direction.",
       "the files' own numbers; the reference"},
      lux::photometric_profiles);
}
