#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "luxprobe/model/light_image.h"
#include "luxprobe/reference/picture.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"

namespace lux::reference {
namespace {

std::shared_ptr<const LightImage> noise_image(int width, int height) {
  RandomCases random(3);
  LightImage image{width, height};
  for (int i = 0; i < width * height; ++i) {
    const double green = std::pow(random.uniform(), 8);
    image.texels.emplace_back(random.uniform(), green, i % width);
  }
  return std::make_shared<const LightImage>(std::move(image));
}

// Another route: the emitter as a grid of small plain ones, each of its own colour.
Lighting by_small_rects(const Case& one, int side) {
  const Light& light = one.light;
  const Vec3 up = normalize(cross(light.direction, light.right));
  const Vec3 right = cross(up, normalize(light.direction));
  const Picture picture(*light.image);
  Light part = light;
  part.image = nullptr;
  part.width /= side;
  part.height /= side;
  Lighting sum;
  for (int cell = 0; cell < side * side; ++cell) {
    const int row = cell / side;
    const Vec2 place = (Vec2(cell % side, row) + 0.5) / static_cast<double>(side);
    part.position = light.position + right * ((place.x - 0.5) * light.width) + up * ((0.5 - place.y) * light.height);
    part.color = picture.at(place * picture.size());
    const Lighting lit = evaluate(part, one.surface, {.relative_error = 1e-3}).value;
    sum = {sum.diffuse + lit.diffuse, sum.specular + lit.specular};
  }
  return sum;
}

TEST(Tint, ATexturedRectIsTheSumOfItsParts) {
  const auto image = noise_image(5, 3);
  for (const Placement placement : {Placement::in_highlight, Placement::on_horizon}) {
    for (Case one : RandomCases(7).take(3, {.half_size = {0.2, 0.6}, .roughness = {0.4, 1}, .placement = placement})) {
      one.light.image = image;
      const Estimate whole = evaluate(one.light, one.surface);
      const Lighting parts = by_small_rects(one, 60);  // Its own error is up to 1 / 60^2, times the picture's slope.
      EXPECT_TRUE(is_settled(whole));
      EXPECT_LE(length(whole.value.diffuse - parts.diffuse), 2e-3 * length(parts.diffuse));
      EXPECT_LE(length(whole.value.specular - parts.specular), 2e-3 * length(parts.specular));
    }
  }
}

TEST(Tint, AMirrorShowsTheTopRowTowardDirectionCrossRight) {
  const auto image = std::make_shared<const LightImage>(LightImage{2, 2, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}});
  for (const LightType type : {LightType::rect, LightType::disk}) {
    const Light light{.type = type, .position = {0, 0, 0.1}, .width = 2, .height = 2, .radius = 1, .image = image};
    const Surface mirror{
        .position = {-0.6, -0.6, 0}, .normal = {0, 0, 1}, .view = {0, 0, 1}, .roughness = 0.045, .f0 = Rgb(1)};
    EXPECT_LT(distance(evaluate(light, mirror).value.specular, Rgb(1, 0, 0)), 1e-3);
  }
}

TEST(Tint, EveryLobeSettlesUnderADiskAtAnyViewAndSize) {
  const auto image = noise_image(16, 12);
  RandomCases random(9);
  for (Case one : random.take(120, {LightType::disk, {1e-7, 20}, {0.045, 1}, {0.001, 1}, Placement::in_highlight})) {
    one.light.image = image;
    one.surface.lobe =
        random.one_of({Lobe::ggx, Lobe::ggx, Lobe::anisotropic_ggx, Lobe::sheen, Lobe::phong, Lobe::medium});
    one.surface.tangent = cross(one.surface.normal, random.direction());
    one.surface.anisotropy = random.uniform({0, 0.9});
    EXPECT_TRUE(is_settled(evaluate(one.light, one.surface))) << static_cast<int>(one.surface.lobe);
  }
}

}  // namespace
}  // namespace lux::reference
