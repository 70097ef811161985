// A screen lights a room by its picture, and a mirror shows that picture. The usual faults leave the total light
// nearly right, so each frame here is lit from close by, where every part of the picture has its own place.
#include <algorithm>
#include <array>
#include <cmath>

#include "luxprobe/judge/textured_tolerance.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

using Image = std::shared_ptr<const LightImage>;

constexpr double nits = 100;

constexpr Tolerance mirror_image{
    .absolute = 0.02,
    .basis = "the narrowest lobe spreads under 1% of its light past a texel here, and a fit may add 1%"};
constexpr Tolerance from_afar{.relative = 0.005,
                              .basis = "at this distance, the picture's corners give 0.2% less than its middle"};

// `color` takes a column and a row.
Image image_of(const std::string& name, int width, int height, const auto& color) {
  LightImage image{.width = width, .height = height, .file = name};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.texels.emplace_back(color(x, y));
  }
  return checked_image(std::move(image));
}

// Six panes between dark bars. No turn or reflection leaves it as it is.
Rgb pane_color(int column, int row) {
  constexpr std::array<Rgb, 6> panes{
      {{0.9, 0.08, 0.05}, {0.7, 0.6, 0.1}, {0.05, 0.3, 0.06}, {0.04, 0.1, 0.5}, {0.03, 0.03, 0.03}, {0.2, 0.55, 0.8}}};
  const int pane = column / 8 + 3 * (row / 8);
  return column % 8 == 7 || row == 7 ? Rgb(0.02) : panes.at(static_cast<std::size_t>(pane));
}
constexpr glm::ivec2 pane_texels(23, 15);

Light screen(LightType type, const Image& image, const Vec3& position, const Vec3& direction = {0, 0, -1}) {
  return {.type = type,
          .position = position,
          .direction = direction,
          .right = {1, 0.2, 0},
          .intensity = nits,
          .width = 1.8,
          .height = 1.2,
          .radius = 0.8,
          .image = image};
}

Scene small_wall(const Light& light, double metres_per_pixel, const Material& material = {}) {
  Scene scene = wall_lit_by(light, metres_per_pixel / 2, material);
  scene.camera.width /= 2;
  scene.camera.height /= 2;
  return scene;
}

// Where a texel's neighbours are all alike, a mirror shows its colour and no other.
void expect_the_picture(Probe& probe, const Frame& mirror) {
  const Light& light = mirror.lights.front();
  const auto [direction, right] = axes_of(light);
  const Vec2 size = light.type == LightType::disk ? Vec2(2 * light.radius) : Vec2(light.width, light.height);
  Values errors(mirror.size(), Rgb(0));
  for (const std::size_t pixel : mirror.covered()) {
    const Surface& surface = mirror.surfaces[pixel];
    const Vec3 ray = reflect(-normalize(surface.view), normalize(surface.normal));
    const Vec3 start = surface.position - light.position;
    const Vec3 hit = start - ray * (dot(start, direction) / dot(ray, direction));
    const Vec2 place = Vec2(dot(hit, right), -dot(hit, cross(direction, right))) / size;
    if ((light.type == LightType::disk ? length(place) : std::max(std::abs(place.x), std::abs(place.y))) > 0.43)
      continue;
    const auto color_at = [&](const Vec2& offset) {
      const glm::ivec2 texel =
          clamp(glm::ivec2((place + 0.5) * Vec2(pane_texels) + offset), glm::ivec2(0), pane_texels - 1);
      return pane_color(texel.x, texel.y);
    };
    const auto is_alike = [&](const Vec2& offset) { return color_at(1.5 * offset) == color_at({0, 0}); };
    if (!std::ranges::all_of(std::array<Vec2, 4>{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}}, is_alike)) continue;
    errors[pixel] = abs(mirror.rendered[pixel] / nits - color_at({0, 0}));
  }
  probe.expect_peak("the panes' colours", mirror, errors, "of white").if_black(0.9).near(0, mirror_image);
}

void check_shape(Probe& probe, LightType type, const Image& panes) {
  Light tilted = screen(type, panes, {0, 0, 0.45}, {0.25, -0.15, -1});
  tilted.color = {0.6, 0.8, 1};
  probe.section("diffuse", [&] {
    probe.expect_summed_match("close by", probe.render("wall", small_wall(tilted, 0.07)), tolerance::textured_diffuse);
  });
  probe.section("specular", [&] {
    const Frame& wall = probe.render("wall", small_wall(tilted, 0.07, mirror_metal(0.4)), Output::specular);
    probe.expect_summed_match("close by", wall, tolerance::textured_specular);
  });
  probe.section("rough", [&] {
    const Material copper{.base_color = {0.95, 0.64, 0.3}, .metallic = 1, .roughness = 0.85};
    const Frame& wall = probe.render("wall", small_wall(tilted, 0.07, copper), Output::specular);
    probe.expect_summed_match("close by", wall, tolerance::textured_specular);
  });
  probe.section("mirror", [&] {
    const Scene scene = small_wall(screen(type, panes, {0.1, -0.05, 0.3}), 0.05, mirror_metal(0.045));
    const Frame& mirror = probe.render("wall", scene, Output::specular);
    expect_the_picture(probe, mirror);
    probe.expect_summed_match("against the reference", mirror, tolerance::textured_specular);
  });
  probe.section("lumens", [&] {
    constexpr double metres = 40;
    Light light = screen(type, panes, {0, 0, metres});
    light.lumens = 1e6;
    const Frame& wall = probe.render("wall", small_wall(light, 0.02));
    probe.expect("from afar", luminance_at(wall, wall.rendered, {0, 0, 0}), "nits")
        .near(1e6 / std::pow(pi * metres, 2), from_afar);
  });
}

// What the plain emitter's own code sees to, and a path for images may leave out.
void check_back_and_range(Probe& probe, const Image& panes) {
  const auto expect_wall = [&](const Light& light) {
    probe.expect_summed_match("close by", probe.render("wall", small_wall(light, 0.07)), tolerance::textured_diffuse);
  };
  probe.section("two-sided, from behind", [&] {
    Light turned = screen(LightType::rect, panes, {0, 0, 0.45}, {0.25, -0.15, 1});
    turned.two_sided = true;
    expect_wall(turned);
  });
  probe.section("range", [&] {
    Light ranged = screen(LightType::rect, panes, {0, 0, 0.7});
    ranged.range = 1;
    expect_wall(ranged);
  });
}

// Bare bulbs before a sky with waves in it, on emitters that stand anywhere.
std::vector<Case> random_cases(std::size_t count) {
  static const Image bulbs = image_of("bulbs.exr", 48, 32, [](int x, int y) {
    const bool in_bulb = (x / 2 == 5 && y / 2 == 3) || (x / 2 == 17 && y / 2 == 10);
    return in_bulb ? Rgb(90, 60, 30) : Rgb(1 + std::sin(0.3 * x), 1 + std::sin(0.01 * x * y), y < 20 ? 2 : 0.1);
  });
  reference::RandomCases random(11);
  std::vector<Case> cases;
  for (const auto placement :
       {reference::Placement::above_horizon, reference::Placement::in_highlight, reference::Placement::on_horizon}) {
    std::ranges::copy(random.take(count / 3, {.type = LightType::rect, .placement = placement}),
                      std::back_inserter(cases));
  }
  for (Case& each : cases) each.light.image = bulbs;
  return cases;
}

void check_other_paths(Probe& probe) {
  probe.require(Ability::other_lobes);
  for (const Lobe lobe : {Lobe::fresnel_diffuse, Lobe::anisotropic_ggx, Lobe::medium}) {
    std::vector<Case> cases = random_cases(96);
    for (Case& each : cases) {
      each.surface.lobe = lobe;
      each.surface.roughness = std::max(each.surface.roughness, 0.5);
      each.surface.tangent = cross(each.surface.normal, Vec3(1, 2, 3));
      each.surface.anisotropy = 0.5;
    }
    const bool diffuse = lobe == Lobe::fresnel_diffuse;
    probe.expect_summed_match(name_of(lobe),
                              probe.measure(name_of(lobe), cases, diffuse ? Output::diffuse : Output::specular),
                              diffuse ? tolerance::textured_diffuse : tolerance::textured_specular);
  }
}

void textured_emitters(Probe& probe) {
  const Image panes = image_of("panes.exr", pane_texels.x, pane_texels.y, pane_color);
  for (const LightType type : {LightType::rect, LightType::disk}) {
    probe.section(name_of(type), [&] { check_shape(probe, type, panes); });
  }
  check_back_and_range(probe, panes);
  probe.section("uniform", [&] {
    const Image plain = image_of("uniform.exr", 3, 2, [](int /*x*/, int /*y*/) { return Rgb(0.8, 0.5, 0.3); });
    const Light sunk = screen(LightType::rect, plain, {0, 0, 0.2}, {0, -1, -0.3});
    probe.expect_match("as the plain emitter", probe.render("wall", small_wall(sunk, 0.1)), tolerance::exact_diffuse);
  });
  for (const Output output : {Output::diffuse, Output::specular}) {
    const bool diffuse = output == Output::diffuse;
    probe.section(diffuse ? "bulbs diffuse" : "bulbs specular", [&] {
      probe.expect_summed_match("anywhere", probe.measure("cases", random_cases(192), output),
                                diffuse ? tolerance::textured_diffuse : tolerance::textured_specular);
    });
  }
  probe.section("other lobes", [&] { check_other_paths(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"textured_emitters", "A rect or disk shines by its image, the right way round, and a mirror shows it sharp.",
       "the image itself; lumens from afar; the reference"},
      lux::textured_emitters);
}
