// A material is a sum of lobes, and its faults hide in the weights. Under a sun every lobe has a closed form, so each
// weight is held tightly there; a panel then shows that the same layers reach the emitters' own code.
#include "luxprobe/probe/core_frames.h"

namespace lux {
namespace {

constexpr Rgb clay(0.7, 0.35, 0.2);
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
    {"all layers",
     {.base_color = clay,
      .metallic = 0.2,
      .clearcoat = 0.5,
      .clearcoat_roughness = 0.3,
      .anisotropy = 0.5,
      .sheen_color = Rgb(0.3),
      .sheen_roughness = 0.6,
      .diffuse_transmission = 0.4}},
};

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
      const bool has_sheen = swatch.material.sheen_color != Rgb(0);
      probe.expect_match("against the reference", ball, has_sheen ? sheen_albedo : tolerance::point_specular);
    });
  }
  probe.section("under a panel", [&] { check_under_a_panel(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"material_layers", "Each layer of a material has the weight that glTF gives it.",
                          "the reference, which builds each material lobe by lobe"},
                         lux::material_layers);
}
