// A shadow's soft edge is the image of the light, thrown through the caster's edge as through a pinhole. By similar
// triangles it is W (receiver - blocker) / blocker wide, in distances from a light of width W: so it grows with the
// light, hardens at a contact, and is blurred only along a long light. A caster smaller than the light has no umbra,
// yet takes from the floor just the light that it catches.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "luxprobe/probe/shadow_stage.h"

namespace lux {
namespace {

using Sample = Shadow::Sample;

constexpr double light_height = 4;
constexpr Vec2 along_the_edge{-0.3, 0.3};

constexpr Tolerance penumbra{
    .relative = 0.2,
    .basis = "a square kernel in place of a round one reads 16% wider; the rest is for texels and pixels"};
constexpr Tolerance smoothness{.absolute = 6, .basis = "64 random rays a pixel leave 5%, and four even steps leave 7%"};
constexpr Tolerance light_lost{.relative = 0.15,
                               .basis = "an edge that is 7 mm out, under one texel, changes this caster's area by 15%"};

// Overhead. A sun gets the angle at which it has this width when it is as far from the caster as the others.
Light light_of_width(LightType type, double metres) {
  Light light{.type = type, .width = metres, .height = metres, .radius = metres / 2};
  if (type == LightType::directional) light.angle_degrees = 2 * degrees(std::atan(metres / light_height));
  return aimed(light, {0, light_height, 0});
}

struct Penumbra {
  Penumbra(Probe& probe, std::string_view name, const Light& light, double gap)
      : shadow(
            probe, name,
            {{floor_of(), box_between({-1.5, gap, -1.2}, {0, gap + board_metres, 1.2})}, {light}, looking_under(0.7)}),
        edge(shadow, 0.27, along_the_edge),
        is_round(light.type != LightType::rect && light.type != LightType::tube) {
    // The integral of v (1 - v) across a penumbra of unit width.
    measured = 1000 * edge.blur / (is_round ? 64 / (45 * pi * pi) : 1.0 / 6);
    const double slope = light.type == LightType::directional ? 2 * std::tan(radians(light.angle_degrees) / 2)
                                                              : light.width / (light_height - gap);
    expected = 1000 * slope * gap;
  }

  // The root mean square by which pixels stray from a smooth penumbra of the same width and place, in percent.
  double grain() const {
    const double half_width = std::max(measured, 40.0) / 2000;
    const auto squared_stray = [&](const Sample& each) {
      const double x = std::clamp((each.position.x - edge.shift) / half_width, -1.0, 1.0);
      const double smooth = is_round ? 1 - (std::acos(x) - x * std::sqrt(1 - x * x)) / pi : (1 + x) / 2;
      return std::pow(edge.level(each) - smooth, 2);
    };
    return 100 * std::sqrt(shadow.mean({edge.shift + Vec2(-half_width, half_width), along_the_edge}, squared_stray));
  }

  void expect_width(std::string_view name, std::string_view cause) const {
    const char* plain = measured < expected ? "the penumbra is too narrow: is the light's radius taken for its width?"
                                            : "the penumbra is too wide: is the light's width taken for its radius?";
    shadow.expect(name, measured, "mm", cause.empty() ? plain : cause).near(expected, penumbra);
  }

  void expect_its_place_and_grain() const {
    shadow
        .expect("middle of the penumbra", 1000 * edge.shift, "mm",
                "the penumbra is out of place: are the light's samples off its centre?")
        .near(0, shadow_limit::position);
    shadow.expect("grain of the penumbra", grain(), "%", "the penumbra is noisy or banded: are there too few taps?")
        .near(0, smoothness);
  }

  void expect_its_levels() const {
    shadow.expect("umbra", 100 * edge.dark, "%", "a leak: light shows in the umbra; give shadows full strength")
        .near(0, shadow_limit::brightness);
    shadow.expect("full light", 100 * (1 - edge.lit), "% darker", acne).near(0, shadow_limit::brightness);
  }

  Shadow shadow;
  EdgeReading edge;
  bool is_round;    // Its level is then a circle's segment, and otherwise a ramp.
  double measured;  // In millimetres, from full light to full shadow.
  double expected;
};

void widths(Probe& probe, LightType type) {
  const Penumbra wide(probe, "wide", light_of_width(type, 0.36), 2);
  const Penumbra small(probe, "small", light_of_width(type, 0.12), 2);
  const Penumbra close(probe, "close", light_of_width(type, 0.36), 0.8);
  // Each of the other two should be well under half as wide.
  const auto is_as_wide = [&](const Penumbra& other) { return 1.5 * other.measured >= wide.measured; };
  const char* cause =
      is_as_wide(small)   ? "the penumbra ignores the light's size: it is as wide under a light a third as large"
      : is_as_wide(close) ? "the penumbra ignores the caster's distance: it does not harden toward a contact"
                          : "";
  wide.expect_width("penumbra of a large light", cause);
  small.expect_width("penumbra of a small light", cause);
  close.expect_width("penumbra near the caster", cause);

  wide.expect_its_place_and_grain();
  small.expect_its_levels();
}

// Overhead, 48 cm by 2, with its length across the caster's edge or along it. Its `width` is its extent across the
// edge.
Light strip(LightType type, bool crosses_the_edge) {
  constexpr double length = 0.48;
  constexpr double thickness = 0.02;
  Light light = type == LightType::tube ? tube(length - thickness, thickness) : rect(0, 0);
  light.width = crosses_the_edge ? length : thickness;
  light.height = crosses_the_edge ? thickness : length;
  if (type == LightType::tube && !crosses_the_edge) light.right = {0, 0, 1};
  return aimed(light, {0, light_height, 0});
}

void long_light(Probe& probe, LightType type) {
  constexpr const char* cause = "the blur does not follow the light's shape: a long light blurs along its length alone";
  const Penumbra along(probe, "along", strip(type, true), 2);
  const Penumbra across(probe, "across", strip(type, false), 2);
  along.expect_width("penumbra along it", along.measured < 3 * across.measured ? cause : "");
  across.shadow.expect("penumbra across it", across.measured, "mm", cause)
      .near(across.expected, shadow_limit::position);
  if (type != LightType::tube) return;  // A rect's are measured under a square one.
  along.expect_its_place_and_grain();
  across.expect_its_levels();
}

void small_caster(Probe& probe, LightType type) {
  Camera camera = looking_down_on({0, 0, 0}, 1.6, 64, 64);
  camera.position.y = 1.9;  // Under the caster.
  camera.vertical_fov_degrees = 48;
  const Shadow shadow(
      probe, "tile",
      {{floor_of(), box_between({-0.1, 2, -0.1}, {0.1, 2 + board_metres, 0.1})}, {light_of_width(type, 0.8)}, camera});
  const auto lost = [](const Sample& each) { return 100 * (1 - each.shown); };
  const auto truly_lost = [](const Sample& each) { return 100 * (1 - each.truth); };
  const FloorPatch middle{{-0.1, 0.1}, {-0.1, 0.1}};
  const double depth = shadow.mean(middle, lost);
  shadow
      .expect("depth of a small caster's shadow", depth, "% darker",
              depth > shadow.mean(middle, truly_lost) ? "a caster that is smaller than the light keeps its umbra"
                                                      : "a small caster's shadow is too faint: does the blocker search "
                                                        "miss it, or are shadows not at full strength?")
      .near(shadow.mean(middle, truly_lost), light_lost);
  const FloorPatch whole{{-0.7, 0.7}, {-0.7, 0.7}};
  shadow
      .expect(
          "light blocked", 100 * shadow.mean(whole, lost) / shadow.mean(whole, truly_lost),
          "% of what the caster catches",
          "softening changes how much light is blocked: a penumbra must brighten inside the edge as it darkens outside")
      .near(100, light_lost);
}

void soft_shadows(Probe& probe) {
  const auto of_type = [&](LightType type) {
    probe.section(name_of(type), [&] {
      widths(probe, type);
      small_caster(probe, type);
    });
  };
  for (const LightType type : {LightType::directional, LightType::sphere, LightType::rect}) of_type(type);
  probe.section("long light", [&] { long_light(probe, LightType::rect); });
  // Each shape takes the core a pipeline, and shadow_accuracy holds its disks and tubes far closer.
  if (!probe.support().shadows) return;
  of_type(LightType::disk);
  probe.section("tube", [&] { long_light(probe, LightType::tube); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"soft_shadows", "A penumbra follows the light's size and shape, and the caster's distance.",
                          "similar triangles; the reference"},
                         lux::soft_shadows);
}
