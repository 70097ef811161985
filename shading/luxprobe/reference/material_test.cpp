// Materials and fog, against closed forms.
#include "luxprobe/reference/material.h"

#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "luxprobe/lights/shapes.h"
#include "luxprobe/model/occluders.h"
#include "luxprobe/reference/fog.h"

namespace lux::reference {
namespace {

// Head on, under pi lux: Lambert gives its colour, and GGX gives f0 / (4 alpha^2).
Lighting head_on(const Material& material, const Vec3& light_direction = {0, 0, -1}) {
  Light sun = directional_light(light_direction);
  sun.intensity = pi;
  return evaluate(std::span(&sun, 1), Surface{}, material).value;
}

TEST(ReferenceMaterial, MixesMetalAndDielectric) {
  const Lighting lighting = head_on({.base_color = Rgb(0.5), .metallic = 0.25, .roughness = 0.5});
  EXPECT_NEAR(lighting.diffuse.r, 0.75 * 0.96 * 0.5, 1e-12);
  EXPECT_NEAR(lighting.specular.r, 4 * (0.75 * 0.04 + 0.25 * 0.5), 1e-12);
}

TEST(ReferenceMaterial, AClearcoatTakesWhatItReflectsFromAllBeneathIt) {
  const Material coated{.emissive = Rgb(10), .specular = 0, .clearcoat = 0.5, .clearcoat_roughness = 0.5};
  EXPECT_NEAR(head_on(coated).diffuse.r, 0.98, 1e-12);
  EXPECT_NEAR(head_on(coated).specular.r, 4 * 0.02, 1e-12);
  EXPECT_NEAR(emitted({}, coated).r, 9.8, 1e-12);
}

TEST(ReferenceMaterial, TransmissionMovesLightToTheBack) {
  const Material leaf{.specular = 0, .diffuse_transmission = 0.25, .diffuse_transmission_color = Rgb(0.5)};
  EXPECT_NEAR(head_on(leaf).diffuse.r, 0.75, 1e-12);
  EXPECT_NEAR(head_on(leaf, {0, 0, 1}).diffuse.r, 0.125, 1e-12);
}

TEST(ReferenceMaterial, WhiteSheenOverWhiteKeepsAllTheLight) {
  const Light furnace = sphere(1);
  const Material cloth{.specular = 0, .sheen_color = Rgb(1), .sheen_roughness = 0.6};
  const Lighting lighting = evaluate(std::span(&furnace, 1), Surface{.view = {2, 0, 1}}, cloth).value;
  EXPECT_GT(lighting.specular.r, 0.2);
  EXPECT_NEAR(lighting.diffuse.r + lighting.specular.r, 1, 1e-5);
}

// At roughness 1 and head on, one bounce reflects E = 1 - ln 2. Lambert's lobe gets the rest.
TEST(ReferenceMaterial, MultipleScatteringGivesBackWhatOneBounceLoses) {
  const Lighting lighting = head_on({.metallic = 1, .roughness = 1, .multiple_scattering = true});
  EXPECT_NEAR(lighting.specular.r, 0.25, 1e-12);
  EXPECT_NEAR(lighting.diffuse.r, std::log(2), 1e-5);
}

TEST(ReferenceMaterial, PhongHasItsThreeClassicTerms) {
  const Material crate{.shading = Shading::phong, .diffuse = 0.8, .ambient = 0.1, .shininess = 2};
  const Lighting lighting = head_on(crate, {-0.6, 0, -0.8});
  EXPECT_NEAR(lighting.diffuse.r, 0.1 + 0.8 * 0.8, 1e-12);
  EXPECT_NEAR(lighting.specular.r, 0.8 * 0.8, 1e-12);
}

TEST(ReferenceMaterial, AShadowLeavesAPointsAmbientTerm) {
  const Triangle roof{Vec3(-1, -1, 1), Vec3(1, -1, 1), Vec3(0, 1, 1)};
  Light lamp{.position = {0, 0, 2}, .intensity = 4 * pi, .falloff = Falloff::gltf};
  lamp.occluders = std::make_shared<const Occluders>(Occluders{std::vector<Triangle>(1, roof)});
  const Material crate{.shading = Shading::phong, .ambient = 0.1};
  EXPECT_NEAR(evaluate(std::span(&lamp, 1), Surface{}, crate).value.diffuse.r, 0.1, 1e-12);
}

TEST(ReferenceFog, ThinFogAroundAPointFollowsTheSubtendedAngle) {
  const Light lamp{.position = {0, 0.5, 0}, .falloff = Falloff::gltf};
  const Glow glow = fog_glow(lamp, {.extinction = 1e-9}, {-3, 0, 0}, {2, 0, 0}, 1e-6);
  EXPECT_NEAR(glow.value.r / (1e-9 / (4 * pi) * (std::atan(6) + std::atan(4)) / 0.5), 1, 1e-6);
}

TEST(ReferenceFog, AUniformSkyShowsWhatTheFogHides) {
  const Glow glow = fog_glow(ambient_light(), {.extinction = 0.5, .albedo = Rgb(0.8)}, {0, 0, 0}, {0, 0, 4}, 1e-6);
  EXPECT_NEAR(glow.value.r, 0.8 * (1 - std::exp(-2)), 1e-6);
}

TEST(ReferenceFog, LosesNothingOnARayFarLongerThanTheLightReaches) {
  for (const Light& light : {Light{.position = {2, 0.5, 0}, .falloff = Falloff::gltf}, ambient_light()}) {
    const double glow = fog_glow(light, {}, {0, 0, 0}, {200, 0, 0}, 1e-6).value.r;
    for (const double metres : {1e4, 1e9}) {
      EXPECT_NEAR(fog_glow(light, {}, {0, 0, 0}, {metres, 0, 0}).value.r, glow, 1e-3 * glow) << metres;
    }
  }
}

// Each lights only the few centimetres around x = 7.1. In fog so thin, a ray that covers little more gives the same.
TEST(ReferenceFog, FindsAPencilOfLightAndAShortRange) {
  const Light pencil{.type = LightType::spot,
                     .position = {6.1, 0, 1},
                     .direction = {1, 0, -1},
                     .falloff = Falloff::gltf,
                     .outer_degrees = 0.5};
  const Light bar{.type = LightType::tube,
                  .position = {4.1, 3, 0.02},
                  .right = {1, -1, 0},
                  .radius = 0.01,
                  .length = 10,
                  .range = 0.015};
  for (const Light& light : {pencil, bar}) {
    const double glow = fog_glow(light, {.extinction = 1e-9}, {7.07, 0, 0}, {7.13, 0, 0}).value.r;
    EXPECT_GT(glow, 0);
    EXPECT_NEAR(fog_glow(light, {.extinction = 1e-9}, {0, 0, 0}, {30, 0, 0}).value.r, glow, 2e-3 * glow);
  }
}

}  // namespace
}  // namespace lux::reference
