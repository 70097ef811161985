// The core finds shadows from the triangles themselves, so it has no map to be coarse and no bias to be wrong. Here it
// is held to the reference, which cuts each triangle out of the light's outline: on every shape of light and kind of
// clutter, from millimetres to kilometres.
#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <vector>

#include "luxprobe/lights/units.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/probe/core_frames.h"
#include "luxprobe/probe/shadow_stage.h"
#include "luxprobe/reference/random_occluders.h"
#include "luxprobe/scene/casters.h"

namespace lux {
namespace {

using reference::Clutter;

constexpr Tolerance exact_shadow{.absolute = 0.2,
                                 .basis = "a twentieth of the 4% by which 64 rays miss on such clutter"};
constexpr Tolerance shadowed_highlight{.absolute = 2.5, .basis = "a quarter of the 10% by which 64 rays miss"};
constexpr Tolerance dense_shadow{
    .absolute = 3.2, .basis = "16 rows miss a curved outline by 16^-3/2, or 1.6% of a light of which half shows"};
constexpr Tolerance through_an_image{.relative = 0.007, .basis = "0.5% for the image's light, and 0.2% for its shadow"};
constexpr Tolerance shafts{.relative = 0.02, .basis = "256 points of a lattice miss by 256^-3/4, which is 1.6%"};

// The same case with every length times `scale`, and as far from the origin as it is large.
Case resized(Case asked, double scale) {
  const Vec3 shift = scale * Vec3(0.3, -0.7, 0.5);
  Light& light = asked.light;
  Occluders occluders = *light.occluders;
  for (Triangle& triangle : occluders.triangles) {
    for (Vec3& corner : triangle) corner = scale * corner + shift;
  }
  light.occluders = std::make_shared<const Occluders>(std::move(occluders));
  light.position = scale * light.position + shift;
  asked.surface.position = shift;
  for (double* size : {&light.width, &light.height, &light.radius, &light.length}) *size *= scale;
  if (is_punctual(light.type)) light.range = 10 * scale;
  return asked;
}

std::vector<Case> cluttered(LightType type, std::initializer_list<Clutter> kinds, int count) {
  reference::RandomCases random(19 + static_cast<unsigned>(type));
  std::vector<Case> cases;
  for (const Clutter clutter : kinds) {
    for (int i = 0; i < count; ++i)
      cases.push_back(resized(cluttered_case(random, type, clutter), std::pow(1e3, i % 3 - 1)));
  }
  return cases;
}

// The reference's own doubt counts against a pass.
void expect_summed_error(Probe& probe, std::string_view name, const Frame& frame, const Tolerance& limit) {
  double error = 0;
  double light = 0;
  for (const std::size_t pixel : frame.judged()) {
    error += luminance(abs(frame.rendered[pixel] - frame.reference[pixel]) + frame.truth.error[pixel]);
    light += luminance(frame.reference[pixel]);
  }
  probe.expect(name, 100 * error / light, "% of the light").resting_on({&frame}).if_black(100).near(0, limit);
}

void soft(Probe& probe, LightType type) {
  std::vector<Case> cases =
      cluttered(type, {Clutter::edge, Clutter::slats, Clutter::leaves, Clutter::contact, Clutter::piercing}, 12);
  for (Case& each : cases) each.surface.f0 = {1, 0.5, 0.04};
  expect_summed_error(probe, "diffuse", probe.measure("diffuse", cases, Output::diffuse, 12), exact_shadow);
  expect_summed_error(probe, "highlights", probe.measure("specular", cases, Output::specular, 12), shadowed_highlight);
}

void hard(Probe& probe, LightType type) {
  std::vector<Case> cases = cluttered(type, {Clutter::slats, Clutter::leaves, Clutter::contact, Clutter::piercing}, 24);
  for (Case& each : cases) each.light.angle_degrees = 0;
  probe.expect_match("against the reference", probe.measure("diffuse", cases, Output::diffuse, 24),
                     tolerance::exact_diffuse);
}

// The image is lopsided both ways, so a shadow that reads it mirrored or turned takes the wrong colour.
void textured(Probe& probe) {
  LightImage picture{.width = 4, .height = 4, .file = "ramps.exr"};
  for (int i = 0; i < 16; ++i) picture.texels.emplace_back(0.1 + i % 4, 0.1 + std::floor(i / 4.0), 0.1 + i % 3);
  const auto image = std::make_shared<const LightImage>(std::move(picture));
  std::vector<Case> cases = cluttered(LightType::disk, {Clutter::edge, Clutter::slats}, 12);
  for (Case& each : cases) each.light.image = image;
  probe.expect_summed_match("diffuse", probe.measure("diffuse", cases, Output::diffuse, 12), through_an_image);
}

// Rounding puts each point a little above or below the floor that it lies on, and the panel before or behind the
// ceiling that it is flush with. Neither may hide anything.
void flush_surfaces(Probe& probe) {
  reference::RandomCases random(7);
  std::vector<Case> cases;
  for (int i = 0; i < 96; ++i) {
    Case asked = random.next({});
    Occluders sheets;
    for (const auto& [middle, normal] :
         {std::pair(Vec3(0), asked.surface.normal), {asked.light.position, asked.light.direction}}) {
      const Vec3 along = 5.0 * random.around(normal, 0);
      const Vec3 across = cross(normal, along);
      sheets.triangles.push_back({middle - along - across, middle + along - across, middle + 0.7 * across});
    }
    asked.light.occluders = std::make_shared<const Occluders>(std::move(sheets));
    cases.push_back(resized(asked, std::pow(1e3, i % 3 - 1)));
  }
  const Frame& shadowed = probe.measure("flush", cases);
  for (Case& each : cases) each.light.occluders = std::make_shared<const Occluders>();
  const Frame& open = probe.measure("open", cases);
  probe.expect_share("acne", difference(shadowed.rendered, open.rendered)).near(0, tolerance::arithmetic);
  probe.expect_match("against the reference", shadowed, tolerance::exact_diffuse);
}

// Boxes are closed, so the core passes over their back faces; but not over those of one that the surface is inside.
void closed_box(Probe& probe) {
  const auto box = std::make_shared<const Occluders>(occluders_of(std::vector{box_between({-1, -1, -1}, {1, 1, 1})}));
  std::vector<Case> cases;
  for (const double height : {0.0, -0.99, -1.01, -3.0}) {
    for (const double lamp : {0.5, 3.0}) {
      cases.push_back({placed(rect(3, 3), {0.6, 0, lamp}), {.position = {0.2, 0.1, height}}});
      cases.back().light.occluders = box;
    }
  }
  probe.expect_match("against the reference", probe.measure("box", cases), tolerance::exact_diffuse);
}

// CIE 171:2006, case 5.7: a wall of 4 x 3 m glows behind a box that spans the room. The standard's own table is wrong.
void obstructed_wall(Probe& probe) {
  Light wall = placed(rect(4, 3), {2, 4, 1.5});
  wall.direction = {0, -1, 0};
  wall.intensity = 100;
  cast_shadows(std::vector{box_between({0, 2.5, 0}, {4, 2.7, 1})}, std::span(&wall, 1));
  const std::vector<double> percent{16.071, 16.330, 15.399, 13.322, 10.317, 7.079, 3.382, 3.629, 3.013, 0, 0};
  std::vector<Case> cases;
  for (int i = 0; i < 6; ++i) cases.push_back({wall, {.position = {2, 0, 2.75 - 0.5 * i}, .normal = {0, 1, 0}}});
  for (int i = 0; i < 5; ++i) cases.push_back({wall, {.position = {2, 0.25 + 0.5 * i, 0}}});
  const Frame& frame = probe.measure("form factors", cases);
  Values errors;
  for (std::size_t i = 0; i < cases.size(); ++i)
    errors.push_back(abs(frame.rendered[i] - percent[i]) / std::max(percent[i], 1.0));
  probe.expect_peak("form factors", frame, errors, "relative error")
      .near(0,
            {.absolute = 1.2e-3, .basis = "0.1% for an emitter's diffuse light, and 0.02% for the table's rounding"});
}

void shafts_in_fog(Probe& probe, const Light& light) {
  std::vector<Object> blind;
  for (int i = 0; i < 3; ++i) blind.push_back(box_between({-1.1 + 0.8 * i, 1, -1}, {-0.6 + 0.8 * i, 1.02, 1}));
  Light lamp = aimed(light, {0.2, 2.5, 0.1});
  cast_shadows(blind, std::span(&lamp, 1));
  const Camera camera{.position = {0.5, 0.1, 3}, .far_metres = 5, .width = 48, .height = 32};
  const Frame& frame = render_fog(probe, "shafts", lamp, {.extinction = 0.2, .anisotropy = 0.3}, camera);
  probe.mark_on_knife_edges(frame);
  probe.expect_summed_match("against the reference", frame, shafts);
}

void shadow_accuracy(Probe& probe) {
  probe.require(Ability::undeclared_shadows);
  for (const LightType type :
       {LightType::rect, LightType::disk, LightType::sphere, LightType::tube, LightType::directional}) {
    probe.section(name_of(type), [&] { soft(probe, type); });
  }
  for (const LightType type : {LightType::point, LightType::directional}) {
    probe.section(fmt::format("hard {}", name_of(type)), [&] { hard(probe, type); });
  }
  probe.section("textured", [&] { textured(probe); });
  probe.section("flush surfaces", [&] { flush_surfaces(probe); });
  probe.section("closed box", [&] { closed_box(probe); });
  probe.section("CIE 171", [&] { obstructed_wall(probe); });
  probe.section("dense mesh", [&] {
    expect_summed_error(probe, "diffuse", probe.measure("diffuse", cluttered(LightType::rect, {Clutter::ball}, 12)),
                        dense_shadow);
  });
  probe.section("fog under a point", [&] { shafts_in_fog(probe, hard_light(LightType::point)); });
  probe.section("fog under a rect", [&] { shafts_in_fog(probe, rect(0.4, 0.3)); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"shadow_accuracy", "The core's shadows are those of the triangles, for every light and at any scale.",
       "the reference; CIE 171"},
      lux::shadow_accuracy);
}
