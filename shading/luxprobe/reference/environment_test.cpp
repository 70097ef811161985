#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "luxprobe/model/light_image.h"
#include "luxprobe/reference/outline.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/reference/response.h"

namespace lux::reference {
namespace {

Light environment_of(LightImage image) {
  return {.type = LightType::environment, .image = std::make_shared<const LightImage>(std::move(image))};
}

LightImage flat_image(int rows, float nits) {
  return {2 * rows, rows, std::vector(static_cast<std::size_t>(2 * rows * rows), glm::vec3(nits))};
}

// With the top row at +Y and the middle column at +X, columns run toward +Z.
Vec3 at_place(const LightImage& image, double column, double row) {
  const double turn = 2 * pi * (column + 0.5) / image.width - pi;
  const double polar = pi * (row + 0.5) / image.height;
  return {std::sin(polar) * std::cos(turn), std::cos(polar), std::sin(polar) * std::sin(turn)};
}

// The light of one texel on a surface, by the midpoint rule over its tent.
Lighting from_texel(const LightImage& image, int column, int row, const Surface& surface, int steps) {
  const Response response(surface);
  const double step = pi / image.height / steps;
  Lighting sum;
  for (int j = -steps; j < steps; ++j) {
    const double down = (j + 0.5) / steps;
    if (row + down < -0.5 || row + down > image.height - 0.5) continue;
    const bool is_clamped = row + down < 0 || row + down > image.height - 1;
    for (int i = -steps; i < steps; ++i) {
      const double along = (i + 0.5) / steps;
      const Vec3 unit = at_place(image, column + along, row + down);
      const Rgb lux = Rgb(image.at(column, row)) * (1 - std::abs(along)) * (is_clamped ? 1 : 1 - std::abs(down)) *
                      std::hypot(unit.x, unit.z) * step * step;
      sum.diffuse += lux * std::max(dot(unit, surface.normal), 0.0) / pi;
      sum.specular += lux * at_f0(response.at(response.basis().to_local(unit)), surface.f0);
    }
  }
  return sum;
}

void expect_within(const Rgb& value, const Rgb& expected, double share) {
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(value[i], expected[i], share * expected[i]);
}

TEST(Environment, ASunOfOneTexelShowsInANearMirrorWhereverItLies) {
  for (const glm::ivec2& texel : {glm::ivec2(70, 20), glm::ivec2(0, 31), glm::ivec2(9, 0), glm::ivec2(127, 63)}) {
    LightImage image = flat_image(64, 0);
    const int texel_index = texel.y * image.width + texel.x;
    image.texels[static_cast<std::size_t>(texel_index)] = {3e4, 2e4, 1e4};
    const Vec3 beside_sun = at_place(image, texel.x + 0.3, texel.y + 0.2);
    const Vec3 view = normalize(beside_sun + Vec3(0.5, 0.6, -0.4));
    const Surface mirror{
        .normal = normalize(beside_sun + view), .view = view, .roughness = 0.045, .f0 = {1, 0.5, 0.04}};
    const Estimate estimate = evaluate(environment_of(image), mirror);
    const Lighting expected = from_texel(image, texel.x, texel.y, mirror, 100);
    EXPECT_TRUE(is_settled(estimate));
    expect_within(estimate.value.diffuse, expected.diffuse, 2e-4);
    expect_within(estimate.value.specular, expected.specular, 2e-4);
  }
}

TEST(Environment, EveryLobeIsTheSumOverTheTexels) {
  RandomCases random(1);
  LightImage image = flat_image(3, 0);
  for (glm::vec3& texel : image.texels) {
    const double green = random.log_uniform({0.1, 10});
    texel = Rgb(random.uniform(), green, 1);
  }
  for (const Lobe lobe :
       {Lobe::ggx, Lobe::anisotropic_ggx, Lobe::sheen, Lobe::blinn_phong, Lobe::phong, Lobe::medium}) {
    const Vec3 normal = random.direction();
    const Surface surface{.normal = normal,
                          .view = random.around(normal, 0.7),
                          .f0 = Rgb(lobe == Lobe::medium ? 1 : 0.3),
                          .lobe = lobe,
                          .anisotropy = 0.6};
    Rgb expected(0);
    for (int i = 0; i < 18; ++i) expected += from_texel(image, i % 6, i / 6, surface, 40).specular;
    const Estimate estimate = evaluate(environment_of(image), surface);
    EXPECT_TRUE(is_settled(estimate));
    expect_within(estimate.value.specular, expected, 1e-3);
  }
}

// Without an image, the integral takes another route.
TEST(Environment, FindsTheWholeOfAnyLobeAndKnowsItsError) {
  RandomCases random(2);
  const Light flat = environment_of(flat_image(4, 1));
  for (int i = 0; i < 40; ++i) {
    const Vec3 normal = random.direction();
    const Surface surface{.normal = normal,
                          .view = random.around(normal, random.log_uniform({2e-3, 1})),
                          .roughness = random.log_uniform({0.045, 1}),
                          .lobe = i % 8 == 0 ? Lobe::anisotropic_ggx : Lobe::ggx,
                          .anisotropy = random.uniform()};
    const Estimate estimate = evaluate(flat, surface);
    const Estimate expected = evaluate({.type = LightType::environment}, surface);
    EXPECT_TRUE(is_settled(estimate)) << i;
    EXPECT_NEAR(estimate.value.specular.r, expected.value.specular.r, estimate.error.specular.r) << i;
    EXPECT_NEAR(estimate.value.diffuse.r, 1, estimate.error.diffuse.r) << i;
  }
}

TEST(Environment, TheTopRowIsUpAndColumnsRunTowardForwardCrossUp) {
  LightImage image = flat_image(8, 0);
  for (int i = 0; i < 128; ++i)
    image.texels[static_cast<std::size_t>(i)] = {i < 64, i % 16 >= 4 && i % 16 < 12, i % 16 >= 8};
  Light light = environment_of(image);
  light.up = {0, 0, 5};
  light.forward = {0, 2, 1};
  const auto shown = [&](const Vec3& normal) {
    return evaluate(light, {.normal = normal, .view = normal}).value.diffuse;
  };
  EXPECT_GT(shown({0, 0, 1}).r, 0.95);
  EXPECT_GT(shown({0, 1, 0}).g, 0.95);
  EXPECT_GT(shown({1, 0, 0}).b, 0.95);
}

TEST(Environment, NineHarmonicsGiveTheirKnownValuesUnderASun) {
  LightImage image = flat_image(256, 0);
  image.texels[100 * 512 + 300] = glm::vec3(1);
  const Vec3 sun = at_place(image, 300, 100);
  const Light light = environment_of(image);
  const double facing = evaluate(light, {.normal = sun}).value.diffuse.r;
  const auto share = [&](const Vec3& normal) {
    return evaluate(light, {.normal = normal}, {.specular = false, .laws = {.sky_diffuse = SkyDiffuse::harmonics}})
               .value.diffuse.r /
           facing;
  };
  EXPECT_NEAR(share(sun), 1.0625, 2e-4);
  EXPECT_NEAR(share(perpendicular(sun)), 0.09375, 2e-4);
  EXPECT_NEAR(share(-sun), 0.0625, 2e-4);
}

TEST(Environment, ASplitSumIsExactUnderAUniformSky) {
  const Light flat = environment_of(flat_image(4, 1));
  for (const double roughness : {0.1, 0.6, 0.99999, 1.0}) {
    const Surface surface{.view = {2, 0, 1}, .roughness = roughness};
    expect_within(evaluate(flat, surface, {.laws = {.sky_lobe = SkyLobe::split_sum_dominant}}).value.specular,
                  evaluate(flat, surface).value.specular, 3e-4);
  }
  EXPECT_NEAR(evaluate(flat, {.roughness = 1, .f0 = Rgb(1)}).value.specular.r, 1 - std::log(2), 1e-5);
}

}  // namespace
}  // namespace lux::reference
