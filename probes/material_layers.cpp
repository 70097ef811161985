// A material is a sum of lobes, and its faults hide in the weights. Under a sun every lobe has a closed form, so each
// weight is held tightly there; a panel then shows that the same layers reach the emitters' own code.
// The core and the reference could share a misreading of glTF, so both are also held to values from its text.
#include <glm/ext/matrix_transform.hpp>

#include "luxprobe/probe/core_frames.h"
#include "luxprobe/reference/material.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

constexpr Rgb clay(0.7, 0.35, 0.2);
const Material all_layers{.base_color = clay,
                          .metallic = 0.2,
                          .clearcoat = 0.5,
                          .clearcoat_roughness = 0.3,
                          .anisotropy = 0.5,
                          .sheen_color = Rgb(0.3),
                          .sheen_roughness = 0.6,
                          .diffuse_transmission = 0.4};
constexpr Material translucent{
    .base_color = clay, .diffuse_transmission = 0.6, .diffuse_transmission_color = {0.3, 0.8, 0.4}};

constexpr Tolerance sheen_albedo{
    .relative = 0.01, .basis = "the Gauss rule for the sheen's albedo is within 0.008 up to views of 88 degrees"};

struct Swatch {
  std::string_view name;
  Material material;
};

const Swatch swatches[] = {
    {"dielectric", {.base_color = clay, .roughness = 0.35}},
    {"metal", {.base_color = clay, .metallic = 1, .roughness = 0.45}},
    {"half metal", {.base_color = clay, .specular = 0.6, .metallic = 0.4, .roughness = 0.5, .ior = 2}},
    {"clearcoat",
     {.base_color = clay,
      .emissive = {0.02, 0.05, 0.1},
      .roughness = 0.7,
      .clearcoat = 0.8,
      .clearcoat_roughness = 0.25}},
    {"coated metal", {.base_color = clay, .metallic = 1, .clearcoat = 1, .clearcoat_roughness = 0.07}},
    {"transmission", translucent},
    {"anisotropy", {.base_color = clay, .metallic = 1, .roughness = 0.3, .anisotropy = 0.8}},
    {"Blinn-Phong",
     {.shading = Shading::blinn_phong, .base_color = clay, .diffuse = 0.7, .specular = 0.5, .ambient = 0.05}},
    {"unlit", {.shading = Shading::unlit, .base_color = clay}},
    {"sheen", {.base_color = clay, .sheen_color = {0.3, 0.5, 0.4}, .sheen_roughness = 0.4}},
    {"all layers", all_layers},
};

// Each is worked out from the formulas of glTF 2.0's Appendix B and of the KHR_materials extension, by neither the core
// nor the reference: the nits under 10 lux, with the normal along z and the tangent along x. Sheen has the visibility
// and the albedo scaling that its extension gives as the simpler choices.
struct Quoted {
  std::string_view name;
  Material material;
  Rgb nits;
  Vec3 to_light{-3, 1, 2};
};

constexpr Vec3 quoted_view{4, 0, 1.5};
constexpr Material leaf_of_half_gloss{
    .base_color = clay, .specular = 0.5, .diffuse_transmission = 0.6, .diffuse_transmission_color = {0.3, 0.8, 0.4}};

const Quoted quoted[] = {
    {"dielectric", {.base_color = clay}, {1.4959, 0.94875, 0.71424}},
    {"lit from the eye", {.base_color = clay, .roughness = 1}, {0.7829, 0.40736, 0.24642}, quoted_view},
    {"metal", {.base_color = clay, .metallic = 1}, {3.5281, 1.8701, 1.1595}},
    {"ior", {.base_color = clay, .metallic = 0.4, .ior = 2}, {2.4623, 1.4951, 1.0806}},
    {"specular", {.base_color = clay, .specular = 0.6, .f0 = 0.04 * Rgb(5, 1, 0.5)}, {1.7193, 0.75273, 0.47654}},
    {"clearcoat",
     {.base_color = clay, .emissive = {0.5, 1, 2}, .clearcoat = 0.8, .clearcoat_roughness = 0.4},
     {2.1747, 2.1332, 2.8065}},
    {"anisotropy",
     {.base_color = clay, .metallic = 1, .roughness = 0.4, .anisotropy = 0.7},
     {0.65158, 0.34537, 0.21414}},
    {"sheen", {.base_color = clay, .sheen_color = {0.3, 0.5, 0.4}, .sheen_roughness = 0.6}, {1.2573, 0.81645, 0.61609}},
    {"transmission in front", leaf_of_half_gloss, {0.65786, 0.42932, 0.33137}},
    {"transmission behind", leaf_of_half_gloss, {0.29383, 0.78356, 0.39178}, {-3, 1, -2}},
    {"all layers", all_layers, {1.0517, 0.67679, 0.51611}},
};

const Tolerance& tolerance_under_a_sun(const Material& material) {
  return material.sheen_color != Rgb(0) ? sheen_albedo : tolerance::point_specular;
}

void check_quoted(Probe& probe, const Quoted& one) {
  Light sun = directional_light(-one.to_light);
  sun.intensity = 10;
  static const auto floor = quad_mesh(2, 2);
  const Camera camera{.position = quoted_view,
                      .up = {0, 0, 1},
                      .vertical_fov_degrees = 2,
                      .near_metres = 1,
                      .far_metres = 10,
                      .width = 5,
                      .height = 5};
  const Frame& frame = render_materials(probe, "floor", {{{floor, Mat4(1), one.material}}, {sun}, camera});
  const std::size_t middle = frame.pixel_at(Vec3(0));
  const auto error_of = [&](const Rgb& nits) { return peak({abs(nits / one.nits - 1.0)}); };
  const Tolerance& limit = tolerance_under_a_sun(one.material);
  probe.expect_share("as glTF says", error_of(frame.rendered[middle]), "of the value")
      .below(limit.relative, limit.basis);
  const Surface& surface = frame.surfaces[middle];
  const Lighting truth = reference::evaluate(frame.lights, surface, one.material).value;
  probe
      .expect("and so is the reference",
              error_of(truth.diffuse + truth.specular + reference::emitted(surface, one.material)), "of the value")
      .of_the_host()
      .below(tolerance::point_specular.relative, tolerance::point_specular.basis);
}

// Six balls to a row. At 16 pixels each, many of their pixels lie on a silhouette, where drivers differ.
const Frame& render_chart(Probe& probe, std::string_view name, std::span<const Material> materials,
                          std::vector<Light> lights) {
  static const auto ball = sphere_mesh(0.48);
  Scene scene{.lights = std::move(lights),
              .camera = {.position = {0.5, 0.3, 12}, .vertical_fov_degrees = 19.5, .near_metres = 5, .far_metres = 20}};
  for (int i = 0; i < std::ssize(materials); ++i) {
    const int row = i / 6;
    scene.objects.push_back(
        {ball, glm::translate(Mat4(1), {i % 6 - 2.5, 1.5 - row, 0}), materials[static_cast<std::size_t>(i)]});
  }
  const Frame& chart = render_materials(probe, name, scene);
  probe.mark_on_knife_edges(chart);
  return chart;
}

// A factor is often at an end of its range, where a layer drops out.
std::vector<Material> random_materials() {
  reference::RandomCases random(16);
  const auto factor = [&] { return random.one_of({0.0, 1.0, random.uniform(), random.uniform()}); };
  const auto color = [&] { return Rgb{random.uniform(), random.uniform(), random.uniform()}; };
  const auto roughness = [&] { return random.uniform({0.3, 1}); };
  std::vector<Material> materials(24);
  for (Material& material : materials) {
    material = {.base_color = color(),
                .emissive = 0.05 * color(),
                .specular = factor(),
                .metallic = factor(),
                .roughness = roughness(),
                .ior = random.uniform({1, 2.5}),
                .clearcoat = factor(),
                .clearcoat_roughness = roughness(),
                .anisotropy = factor(),
                .sheen_color = color(),
                .sheen_roughness = roughness(),
                .diffuse_transmission = factor(),
                .diffuse_transmission_color = color()};
    if (random.uniform() < 0.5) material.sheen_color = Rgb(0);
  }
  return materials;
}

void check_random(Probe& probe) {
  const std::vector<Material> materials = random_materials();
  probe.section("under suns", [&] {
    const Frame& chart = render_chart(probe, "chart", materials,
                                      {directional_light({-0.7, -0.5, -0.6}), directional_light({0.5, 0.3, 0.8})});
    probe.expect_summed_match("against the reference", chart, tolerance::point_specular);
  });
  probe.section("under a panel", [&] {
    Light panel = placed(rect(6, 4), {5, 1, 1.5});
    panel.direction = -panel.position;
    probe.expect_summed_match("against the reference", render_chart(probe, "chart", materials, {panel}),
                              tolerance::fresnel_diffuse);
  });
}

// A column for each roughness. The rows are a dielectric, a half metal, a metal, and a half metal with layers.
void check_furnace(Probe& probe) {
  std::vector<Material> materials;
  for (const double metallic : {0.0, 0.5, 1.0, 0.4}) {
    for (const double roughness : {0.0, 0.2, 0.4, 0.6, 0.8, 1.0}) {
      materials.push_back({.metallic = metallic, .roughness = roughness, .multiple_scattering = true});
      if (metallic != 0.4) continue;
      materials.back().clearcoat = 1;
      materials.back().clearcoat_roughness = 1 - roughness;
      materials.back().anisotropy = 0.6;
      materials.back().diffuse_transmission = 0.3;
    }
  }
  const Frame& white = render_chart(probe, "white", materials, {sphere(30)});
  Values misses(white.size(), Rgb(0));
  for (const std::size_t pixel : white.covered()) misses[pixel] = abs(white.rendered[pixel] - 1.0);
  probe.expect_peak("vanishes in a furnace", white, misses, "of the sky")
      .if_black(1)
      .below(tolerance::multiple_scattering.relative, tolerance::multiple_scattering.basis);
  probe.expect_match("and so does the reference", white, tolerance::multiple_scattering);

  for (Material& material : materials) material.base_color = clay;
  const Frame& coloured = render_chart(probe, "coloured", materials, {directional_light({-0.7, -0.5, -0.6})});
  probe.expect_summed_match("under a sun", coloured, tolerance::multiple_scattering);
}

// One sun from the front and one from behind, and to the left, which transmission shows.
Scene sunlit_ball(const Material& material) {
  Scene scene = ball_lit_by(directional_light({-0.7, -0.5, -0.6}), 1, material);
  scene.lights.push_back(directional_light({0.9, 0.3, 0.3}));
  return scene;
}

void check_under_a_panel(Probe& probe) {
  Light panel = placed(rect(2, 1.2), {1.2, 1.2, 2});
  panel.direction = -panel.position;
  const Material coat_alone{.base_color = Rgb(0), .specular = 0, .clearcoat = 1, .clearcoat_roughness = 0.2};
  const Frame& coat = render_materials(probe, "coat", ball_lit_by(panel, 1, coat_alone));
  probe.expect_summed_match("a clearcoat's highlight", coat, tolerance::fitted_specular);

  panel.position = {1.8, 0.8, -1};
  panel.direction = -panel.position;
  Material leaf = translucent;
  leaf.specular = 0;
  const Frame& back = render_materials(probe, "leaf", ball_lit_by(panel, 1, leaf));
  probe.expect_match("transmission is exact", back, tolerance::exact_diffuse);
}

void material_layers(Probe& probe) {
  for (const Swatch& swatch : swatches) {
    probe.section(swatch.name, [&] {
      const Frame& ball = render_materials(probe, "ball", sunlit_ball(swatch.material));
      probe.expect_match("against the reference", ball, tolerance_under_a_sun(swatch.material));
    });
  }
  probe.section("under a panel", [&] { check_under_a_panel(probe); });
  probe.section("from the text", [&] {
    for (const Quoted& one : quoted) probe.section(one.name, [&] { check_quoted(probe, one); });
  });
  probe.section("at random", [&] { check_random(probe); });
  probe.section("multiple scattering", [&] { check_furnace(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"material_layers", "Each layer of a material has the weight that glTF gives it.",
                          "values from glTF's text; the reference, which builds each material lobe by lobe"},
                         lux::material_layers);
}
