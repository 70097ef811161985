// The reference against closed forms.
#include "luxprobe/reference/reference.h"

#include <gtest/gtest.h>

#include <cmath>

namespace lux::reference {
namespace {

constexpr Request precise{.relative_error = 1e-8};

Light rect(Vec3 position, double width, double height) {
  return {.type = LightType::rect, .position = position, .width = width, .height = height};
}
Light round_light(LightType type, Vec3 position, double radius, double length = 0) {
  return {.type = type, .position = position, .radius = radius, .length = length};
}
double diffuse(const Light& light, const Surface& surface = {}) { return evaluate(light, surface).value.diffuse.x; }
double specular(const Light& light, const Surface& surface) {
  return evaluate(light, surface, precise).value.specular.x;
}
Surface metal(double roughness, Vec3 view = {0, 0, 1}) { return {.view = view, .roughness = roughness, .f0 = Rgb(1)}; }

TEST(Diffuse, MatchesTheFormFactorUnderARectsCorner) {
  const auto half = [](double a, double b) { return a / std::hypot(1, a) * std::atan(b / std::hypot(1, a)); };
  EXPECT_NEAR(diffuse(rect({1, 0.25, 1}, 2, 0.5)), (half(2, 0.5) + half(0.5, 2)) / (2 * pi), 1e-14);
}

TEST(Diffuse, MatchesTheFormFactorOfAParallelDisk) {
  for (const double offset : {0.0, 1e-9, 0.3, 0.7, 5.0}) {
    const double sum = 1 + offset * offset + 0.49;
    const double expected = 0.5 - (sum - 2 * 0.49) / (2 * std::sqrt(sum * sum - 4 * offset * offset * 0.49));
    EXPECT_NEAR(diffuse(round_light(LightType::disk, {offset, 0, 1}, 0.7)), expected, 1e-14) << offset;
  }
}

TEST(Diffuse, ClipsASphereAtTheHorizon) {
  const double angle = std::asin(0.6);
  EXPECT_NEAR(diffuse(round_light(LightType::sphere, {3, 0, 4}, 3)), 0.36 * 0.8, 1e-14);
  EXPECT_NEAR(diffuse(round_light(LightType::sphere, {5, 0, 0}, 3)), (angle - 0.6 * 0.8) / pi, 1e-14);
  EXPECT_EQ(diffuse(round_light(LightType::sphere, {4, 0, -3.01}, 3)), 0);
}

TEST(Diffuse, OfAnEndlessTubeIsItsRadiusOverItsDistance) {
  EXPECT_NEAR(diffuse(round_light(LightType::tube, {0, 0, 2}, 0.5, 1e6)), 0.25, 1e-12);
}

TEST(Diffuse, OfAHugeWallIsAHalfHoweverNear) {
  for (const LightType type : {LightType::rect, LightType::disk}) {
    const Light wall{
        .type = type, .position = {0, 1e-5, 0}, .direction = {0, -1, 0}, .width = 1e4, .height = 1e4, .radius = 1e4};
    EXPECT_NEAR(diffuse(wall), 0.5, 1e-8);
    EXPECT_NEAR(evaluate(wall, {}).facing.x, 1, 1e-8);
  }
}

TEST(Emitters, ShineOnlyForwardUnlessTwoSidedAndNeverInTheirPlane) {
  Light light = rect({0.2, 0, 1}, 1, 1);
  const Lighting front = evaluate(light, {}).value;
  light.direction = {0, 0, 1};
  EXPECT_EQ(evaluate(light, {}).value.diffuse + evaluate(light, {}).value.specular, Rgb(0));
  light.two_sided = true;
  EXPECT_NEAR(diffuse(light), front.diffuse.x, 1e-14);
  EXPECT_NEAR(specular(light, {}), front.specular.x, 1e-5 * front.specular.x);
  EXPECT_EQ(diffuse(light, {.position = {0, 0, 1}, .normal = {1, 0, 0}}), 0);
}

TEST(Emitters, FadeByTheDistanceToTheirNearestPoint) {
  Light tube = round_light(LightType::tube, {10, 0, 1.5}, 0.5, 20);
  const double unlimited = diffuse(tube);
  tube.range = 2;
  EXPECT_NEAR(diffuse(tube) / unlimited, 225.0 / 256, 1e-14);
}

TEST(Emitters, OfFixedPowerTendToAPointLight) {
  const Surface surface = metal(0.3, {-0.5, 0.1, 0.8});
  const Light point{.position = {0.6, 0, 0.8}, .falloff = Falloff::gltf};
  // Candela per lumen toward the surface. The tube's length is four times its radius.
  const double tube = (pi + 8 * 0.8) / (4 * pi * 3) / pi;
  for (const auto& [type, candela] : {std::pair{LightType::rect, 0.8 / pi},
                                      {LightType::disk, 0.8 / pi},
                                      {LightType::sphere, 1 / (4 * pi)},
                                      {LightType::tube, tube}}) {
    for (const double size : {1e-5, 1.1e-6, 3e-7, 1e-12, 0.0}) {
      const Light light{.type = type,
                        .position = point.position,
                        .lumens = 1,
                        .width = size,
                        .height = size,
                        .radius = size,
                        .length = 4 * size};
      const double expected = type == LightType::tube && size == 0 ? 1 / (4 * pi) : candela;
      EXPECT_NEAR(diffuse(light) / diffuse(point) / expected, 1, 2e-5) << size;
      EXPECT_NEAR(specular(light, surface) / specular(point, surface) / expected, 1, 2e-5) << size;
    }
  }
}

TEST(Emitters, OfNoWidthAreLines) {
  // Both have cos^2 / d^2 to integrate along 2 m, from 1 m below their middle.
  const double integral = 0.5 + pi / 4;
  Light strip = rect({0, 0, 1}, 2, 0);
  Light tube = round_light(LightType::tube, {0, 0, 1}, 0, 2);
  EXPECT_EQ(diffuse(strip) + diffuse(tube), 0);
  strip.lumens = tube.lumens = 1;
  EXPECT_NEAR(diffuse(strip), integral / (2 * pi) / pi, 1e-8);
  EXPECT_NEAR(diffuse(tube), integral / (2 * pi * pi) / pi, 1e-8);
  EXPECT_EQ(diffuse(tube, {.position = {0.5, 0, 1}}), 0);
  EXPECT_EQ(diffuse(tube, {.position = {-3, 0, 1}, .normal = {1, 0, 0}}), 0);

  // Barely long enough to be no point, and seen at 37 degrees to its axis.
  tube.length = 3e-6;
  const Estimate short_line = evaluate(tube, {.position = {0.8, 0, 0.4}});
  EXPECT_NEAR(short_line.value.diffuse.x / (0.6 * 0.6 / (pi * pi * pi)), 1, 1e-6);
  EXPECT_LT(short_line.error.diffuse.x, 1e-5 * short_line.value.diffuse.x);
}

TEST(Specular, AlbedoAtFullRoughnessHasAClosedForm) {
  // At alpha = 1 the lobe is 1 / (2 pi (n.l + n.v)).
  for (const double cosine : {1.0, 0.5, 0.01}) {
    const Surface surface = metal(1, {std::sqrt(1 - cosine * cosine), 0, cosine});
    const Light furnace = round_light(LightType::sphere, {0, 0, 0.5}, 1);
    EXPECT_NEAR(specular(furnace, surface), 1 - cosine * std::log(1 + 1 / cosine), 1e-8);
    EXPECT_EQ(diffuse(furnace), 1);
  }
}

TEST(Specular, ANearMirrorShowsTheNormalsWithinHalfTheAngle) {
  const double alpha = 0.045 * 0.045;
  const double slope = std::tan(std::asin(0.005) / 2);
  EXPECT_NEAR(specular(round_light(LightType::sphere, {0, 0, 1}, 0.005), metal(0)),
              slope * slope / (slope * slope + alpha * alpha), 1e-8);
}

TEST(Specular, OtherLobesMatchTheirIntegrals) {
  const Light furnace = round_light(LightType::sphere, {0, 0, 0}, 1);
  EXPECT_NEAR(specular(furnace, {.f0 = Rgb(0.5), .lobe = Lobe::phong, .shininess = 200}), 1.0 / 201, 1e-10);
  EXPECT_NEAR(specular(furnace, {.f0 = Rgb(1), .lobe = Lobe::blinn_phong, .shininess = 2}), 1.5, 1e-8);
  // Head on, Charlie's lobe at alpha = 1/2 is (1 - cos) cos / (4 pi).
  EXPECT_NEAR(specular(furnace, {.roughness = std::sqrt(0.5), .f0 = Rgb(1), .lobe = Lobe::sheen}), 1.0 / 12, 1e-8);
  // The share of Henyey and Greenstein's function within a cone.
  const double g = 0.9;
  const double within = (1 - g * g) / (2 * g) * (1 / (1 - g) - 1 / std::sqrt(1 + g * g - 2 * g * 0.8));
  EXPECT_NEAR(specular(round_light(LightType::sphere, {0, 0, -5}, 3), {.lobe = Lobe::medium, .anisotropy = g}), within,
              1e-8);
}

TEST(Punctual, FollowsEachLaw) {
  const auto lux = [](const Light& light) { return pi * diffuse(light); };
  EXPECT_NEAR(lux({.position = {0, 0, 1}, .lumens = 4 * pi, .falloff = Falloff::gltf}), 1, 1e-15);
  EXPECT_NEAR(lux({.position = {0, 0, 2}, .range = 4}), 225.0 / 256 / 4, 1e-15);
  EXPECT_NEAR(lux({.position = {0, 0, 2}, .cutoff_lux = 1.0 / 16}), 225.0 / 256 / 4, 1e-15);
  EXPECT_NEAR(lux({.position = {0, 0, 2}, .range = 4, .falloff = Falloff::gltf}), 15.0 / 16 / 4, 1e-15);
  EXPECT_NEAR(lux({.position = {0, 0, 10}, .falloff = Falloff::classic}), 1 / 5.1, 1e-15);
  EXPECT_NEAR(lux({.position = {0, 0, 0.001}}), 1e4, 1e-6);
  EXPECT_NEAR(lux({.type = LightType::directional, .direction = {3, 0, -4}, .intensity = 10}), 8, 1e-14);
  EXPECT_EQ(evaluate({.type = LightType::ambient}, {}).value.specular, Rgb(0));

  Light spot{.type = LightType::spot,
             .position = {0, 0, 1},
             .direction = {std::tan(radians(15)), 0, -1},
             .lumens = pi,
             .falloff = Falloff::gltf,
             .inner_degrees = 12.5,
             .outer_degrees = 17.5,
             .cone = Cone::linear};
  EXPECT_NEAR(lux(spot), 0.5407, 5e-5);
  spot.cone = Cone::squared;
  EXPECT_NEAR(lux(spot), 0.5407 * 0.5407, 1e-4);
}

TEST(Wrap, AtZeroSizeEveryShapeIsThePointLight) {
  const Surface surface = metal(0.4, {0.3, 0, 1});
  Light light{.position = {0, 0, 6}, .intensity = 0.6, .range = 40, .model = Model::wrap};
  const double highlight = specular(light, surface);
  for (const LightType type :
       {LightType::point, LightType::sphere, LightType::rect, LightType::disk, LightType::tube}) {
    light.type = type;
    EXPECT_NEAR(diffuse(light), 0.4335, 1e-14);
    EXPECT_NEAR(specular(light, surface), highlight, 1e-12);
  }
}

TEST(Wrap, ReachesPastTheTerminator) {
  Light sphere = round_light(LightType::sphere, {5, 0, 0}, 3);
  sphere.model = Model::wrap;
  EXPECT_NEAR(diffuse(sphere), 0.6 / 1.6, 1e-15);
}

TEST(Directions, MayHaveAnyLength) {
  Light light = rect({0, 0, 1}, 1, 2);
  const Lighting usual = evaluate(light, metal(0.4, {1, 0, 1})).value;
  for (const double length : {1e-200, 1e200}) {
    light.direction = {0, 0, -length};
    light.right = {length, 0, 0};
    Surface surface = metal(0.4, {length, 0, length});
    surface.normal.z = length;
    EXPECT_NEAR(diffuse(light, surface), usual.diffuse.x, 1e-14);
    EXPECT_NEAR(specular(light, surface), usual.specular.x, 1e-4);
  }
}

TEST(Batches, GiveWhatSingleCallsGive) {
  const std::vector<Light> lights{rect({0, 0, 1}, 1, 2), {.position = {1, 0, 1}, .color = {1, 0.5, 0}}};
  const std::vector<Surface> surfaces{metal(0.2), {.position = {1, 1, 0}}};
  const std::vector<Estimate> sums = evaluate(lights, surfaces);
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const std::vector<Estimate> parts = evaluate(std::vector<Case>{{lights[0], surfaces[i]}, {lights[1], surfaces[i]}});
    EXPECT_EQ(parts[1].value.diffuse, evaluate(lights[1], surfaces[i]).value.diffuse);
    EXPECT_EQ(sums[i].value.specular, parts[0].value.specular + parts[1].value.specular);
    EXPECT_EQ(sums[i].value.diffuse, parts[0].value.diffuse + parts[1].value.diffuse);
  }
}

TEST(Reference, IsSettledUnlessAnErrorIsLargeOnItsOwnScale) {
  // A line of light, wholly below the horizon.
  const Light line{.type = LightType::rect, .lumens = 1, .width = 0, .height = 2, .two_sided = true};
  EXPECT_TRUE(is_settled(evaluate(line, {.position = {-2, -1, -2}, .normal = {0, 0, -1}, .view = {0, 0, 1}})));

  const Estimate sure{.value = {Rgb(1), Rgb(1, 0.04, 0)}, .error = {Rgb(1e-5), Rgb(1e-5)}, .facing = Rgb(1)};
  EXPECT_TRUE(is_settled(sure));
  EXPECT_FALSE(is_settled({sure.value, {Rgb(0), Rgb(2e-3)}, sure.facing}));
  EXPECT_FALSE(is_settled({sure.value, {Rgb(2e-3), Rgb(0)}, sure.facing}));
  EXPECT_FALSE(is_settled({{Rgb(1), Rgb(std::nan(""))}, sure.error, sure.facing}));
}

}  // namespace
}  // namespace lux::reference
