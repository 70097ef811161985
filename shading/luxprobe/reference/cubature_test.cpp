// The reference against other routes to the same numbers, on seeded random scenes.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "luxprobe/reference/quadrature.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"

namespace lux::reference {
namespace {

// A golden-ratio lattice on the unit square.
void for_lattice(int count, const std::function<void(double, double)>& visit) {
  for (int i = 0; i < count; ++i) visit((i + 0.5) / count, std::fmod((i + 0.5) * std::numbers::phi, 1.0));
}

// Sums point lights spread over the emitter's skin, which needs no outline, no clipping and no solid angle.
Lighting summed_over_skin(const Light& light, const Surface& surface, int count, const Laws& laws = {}) {
  const Vec3 x = light.right;
  const Vec3 z = light.direction;
  const Vec3 y = cross(z, x);
  Lighting sum;
  const auto add = [&](const Vec3& offset, const Vec3& normal, double area) {
    const Vec3 position = light.position + offset;
    const double cosine = dot(normal, normalize(surface.position - position));
    if (cosine <= 0) return;
    const Light point{.position = position, .intensity = cosine * area / count, .falloff = Falloff::gltf};
    const Lighting part = evaluate(point, surface, {.laws = laws}).value;
    sum = {sum.diffuse + part.diffuse, sum.specular + part.specular};
  };
  const double r = light.radius;
  const double length = light.type == LightType::tube ? light.length : 0;
  for_lattice(count, [&](double u, double v) {
    const Vec3 around = std::cos(2 * pi * v) * y + std::sin(2 * pi * v) * z;
    if (light.type == LightType::rect) {
      add((u - 0.5) * light.width * x + (v - 0.5) * light.height * y, z, light.width * light.height);
    } else if (light.type == LightType::disk) {
      add(r * std::sqrt(u) * (std::cos(2 * pi * v) * x + std::sin(2 * pi * v) * y), z, pi * r * r);
    } else if (laws.tube != TubeShape::capsule) {
      add((u - 0.5) * length * x + r * around, around, 2 * pi * r * length);
      for (const double end : {-1.0, 1.0}) {
        if (laws.tube == TubeShape::cylinder)
          add(end * length / 2 * x + r * std::sqrt(u) * around, end * x, pi * r * r);
      }
    } else {
      const Vec3 normal = (2 * u - 1) * x + 2 * std::sqrt(u - u * u) * around;
      add(std::copysign(length / 2, u - 0.5) * x + r * normal, normal, 4 * pi * r * r);
      if (length > 0) add((u - 0.5) * length * x + r * around, around, 2 * pi * r * length);
    }
  });
  return sum;
}

class EveryShape : public testing::TestWithParam<LightType> {};

TEST_P(EveryShape, AgreesWithPointsSpreadOverItsSkin) {
  RandomCases random(1);
  for (const Lobe lobe :
       {Lobe::ggx, Lobe::anisotropic_ggx, Lobe::sheen, Lobe::phong, Lobe::blinn_phong, Lobe::medium}) {
    auto [light, surface] = random.next({.type = GetParam(),
                                         .half_size = {0.3, 0.6},
                                         .roughness = {0.5, 1},
                                         .view_cosine = {0.3, 1},
                                         .placement = Placement::on_horizon});
    surface.lobe = lobe;
    surface.tangent = random.direction();
    surface.anisotropy = 0.6;
    surface.shininess = 2;
    surface.extinction = 0.7;
    surface.view = normalize(surface.view - 0.5 * normalize(light.position - surface.position));
    const Estimate estimate = evaluate(light, surface);
    const Lighting sum = summed_over_skin(light, surface, 10000);
    // The lattice's error, which falls as 1 / count; Phong's lobes jump at the horizon.
    EXPECT_NEAR(estimate.value.diffuse.x, sum.diffuse.x, 5e-4 * estimate.facing.x);
    EXPECT_NEAR(estimate.value.specular.x, sum.specular.x, 3e-3 * sum.specular.x + 2e-4 * estimate.facing.x);
    EXPECT_GT(sum.specular.x, 0) << static_cast<int>(lobe);
  }
}

// Between them, every entry that a BRDF can follow.
constexpr Laws other_brdfs[] = {
    {.diffuse = DiffuseLaw::burley, .masking = Masking::hammon, .f90 = F90::sum},
    {.diffuse = DiffuseLaw::burley_alpha, .masking = Masking::separable, .f90 = F90::mean, .least_roughness = 0.7},
    {.diffuse = DiffuseLaw::frostbite, .masking = Masking::schlick, .f90 = F90::green},
    {.diffuse = DiffuseLaw::less_fresnel_vh, .masking = Masking::schlick_remapped, .f90 = F90::luminance},
    {.diffuse = DiffuseLaw::less_fresnel_vh, .fresnel = Fresnel::spherical_gaussian},
    {.diffuse = DiffuseLaw::less_fresnel_nv, .energy = Energy::compensated},
    {.diffuse = DiffuseLaw::less_f0, .least_roughness = 0.01}};

TEST_P(EveryShape, AgreesWithPointsSpreadOverItsSkinUnderOtherLaws) {
  RandomCases random(6);
  for (const Laws& laws : other_brdfs) {
    auto [light, surface] = random.next({.type = GetParam(),
                                         .half_size = {0.3, 0.6},
                                         .roughness = {0.5, 1},
                                         .view_cosine = {0.2, 0.4},
                                         .placement = Placement::on_horizon});
    surface.f0 = {0.002, 0.01, 0.03};
    const Estimate estimate = evaluate(light, surface, {.laws = laws});
    const Lighting sum = summed_over_skin(light, surface, 20000, laws);
    // The lattice's error; and no less than that lies between these laws and the core's.
    EXPECT_NEAR(estimate.value.diffuse.z / sum.diffuse.z, 1, 1e-3) << &laws - other_brdfs;
    EXPECT_NEAR(estimate.value.specular.x / sum.specular.x, 1, 1e-3) << &laws - other_brdfs;
    EXPECT_GT(std::abs(evaluate(light, surface).value.diffuse.z / sum.diffuse.z - 1), 2e-3) << &laws - other_brdfs;
  }
}

TEST(Cylinder, AgreesWithPointsSpreadOverItsSkin) {
  RandomCases random(8);
  for (int i = 0; i < 24; ++i) {
    const Laws laws{.tube = i % 2 == 0 ? TubeShape::cylinder : TubeShape::open_cylinder};
    auto [light, surface] = random.next({.type = LightType::tube,
                                         .half_size = {0.05, 0.5},
                                         .roughness = {0.5, 1},
                                         .view_cosine = {0.3, 1},
                                         .placement = i % 3 == 0 ? Placement::on_horizon : Placement::above_horizon});
    light.radius = 0.3;
    light.right = random.around(light.position, random.uniform({-1, 1}));  // From side on to end on.
    light.direction = random.around(light.right, 0);
    const Estimate estimate = evaluate(light, surface, {.laws = laws});
    const Lighting sum = summed_over_skin(light, surface, 5000, laws);
    EXPECT_NEAR(estimate.value.diffuse.x, sum.diffuse.x, 2e-3 * estimate.facing.x) << i;
    EXPECT_NEAR(estimate.value.specular.x, sum.specular.x, 5e-3 * sum.specular.x + 5e-4 * estimate.facing.x) << i;

    double of_points = 0;
    for (const Light& point : as_point_lights(light, surface, 1e-4, laws))
      of_points += evaluate(point, surface).value.diffuse.x;
    EXPECT_NEAR(of_points, estimate.value.diffuse.x, 1e-3 * estimate.facing.x) << i;
  }
}

TEST_P(EveryShape, KnowsItsErrorUnderOtherLaws) {
  RandomCases random(7);
  int too_sure = 0;
  for (std::size_t i = 0; i < 420; ++i) {
    const Laws& laws = other_brdfs[i % std::size(other_brdfs)];
    const auto [light, surface] = random.next({.type = GetParam(),
                                               .half_size = {1e-3, 100},
                                               .roughness = {0.01, 1},
                                               .view_cosine = {i % 2 == 0 ? 0.2 : 1e-3, i % 2 == 0 ? 1 : 0.02},
                                               .placement = static_cast<Placement>(i % 3)});
    const Estimate quick = evaluate(light, surface, {.relative_error = 1e-4, .laws = laws});
    const Estimate slow = evaluate(light, surface, {.relative_error = 1e-7, .laws = laws});
    EXPECT_TRUE(is_settled(quick)) << i;
    EXPECT_NEAR(quick.value.diffuse.y, slow.value.diffuse.y, quick.error.diffuse.y + slow.error.diffuse.y) << i;
    // Within a degree of the horizon, the estimate for a rough lobe is too low once in a thousand, under any laws.
    const double off = std::abs(quick.value.specular.y - slow.value.specular.y);
    too_sure += off > quick.error.specular.y + slow.error.specular.y ? 1 : 0;
    EXPECT_LE(off, 1e-3 * slow.value.specular.y) << i;
  }
  EXPECT_LE(too_sure, 1);
}

TEST_P(EveryShape, MeetsItsErrorAndKnowsIt) {
  RandomCases random(2);
  for (int i = 0; i < 300; ++i) {
    const auto [light, surface] = random.next({.type = GetParam(),
                                               .half_size = {1e-3, 100},
                                               .roughness = {0.045, 1},
                                               .view_cosine = {i % 2 == 0 ? 0.2 : 1e-3, i % 2 == 0 ? 1 : 0.02},
                                               .placement = static_cast<Placement>(i % 3)});
    const Estimate quick = evaluate(light, surface, {.relative_error = 1e-4});
    const Estimate slow = evaluate(light, surface, {.relative_error = 1e-7});
    EXPECT_LE(quick.error.specular.x, 1.1e-4 * quick.value.specular.x) << i;
    EXPECT_NEAR(quick.value.specular.x, slow.value.specular.x, quick.error.specular.x + slow.error.specular.x) << i;
  }
}

TEST_P(EveryShape, AsPointLightsGivesBothLobes) {
  RandomCases random(3);
  for (int i = 0; i < 30; ++i) {
    auto [light, surface] = random.next({.type = GetParam(),
                                         .half_size = {1e-7, 30},
                                         .roughness = {0.045, 1},
                                         .placement = static_cast<Placement>(i % 3)});
    light.range = 3;
    const Estimate whole = evaluate(light, surface);
    const Estimate sum = evaluate(as_point_lights(light, surface, 1e-4), {&surface, 1}).front();
    EXPECT_NEAR(sum.value.diffuse.x, whole.value.diffuse.x, 2e-4 * whole.facing.x) << i;
    EXPECT_NEAR(sum.value.specular.x, whole.value.specular.x, 1e-3 * whole.value.specular.x) << i;
  }
}

INSTANTIATE_TEST_SUITE_P(Emitters, EveryShape,
                         testing::Values(LightType::sphere, LightType::rect, LightType::disk, LightType::tube));

// Casts rays drawn from the distribution of normals, with the textbook's formulas: the second route for sharp lobes.
TEST(Cubature, AgreesWithRayCastingOnAGlossyGrazingView) {
  const Light disk{.type = LightType::disk, .position = {-2, 0.5, 0.2}, .direction = {1, 0, 0}, .radius = 0.501};
  const Vec3 view = normalize(Vec3(1, 0, 0.05));
  const double alpha = 0.01;
  const auto lambda = [&](double z) { return (std::sqrt(1 + alpha * alpha * (1 / (z * z) - 1)) - 1) / 2; };
  constexpr int count = 200000;
  double sum = 0;
  for_lattice(count, [&](double u, double v) {
    const double slope = alpha * std::sqrt(u / (1 - u));
    const Vec3 half = normalize(Vec3(slope * std::cos(2 * pi * v), slope * std::sin(2 * pi * v), 1));
    const Vec3 ray = reflect(-view, half);
    if (ray.z <= 0 || ray.x >= 0 || distance(ray * (-2 / ray.x), disk.position) > disk.radius) return;
    const double fresnel = 0.04 + 0.96 * std::pow(1 - dot(view, half), 5);
    sum += fresnel * dot(view, half) / (view.z * half.z * (1 + lambda(view.z) + lambda(ray.z))) / count;
  });
  EXPECT_GT(sum, 1e-4);
  EXPECT_NEAR(evaluate(disk, {.view = view, .roughness = 0.1}).value.specular.x, sum, 0.02 * sum);
}

// How far the usual request falls from one ten thousand times as strict.
double quick_miss(const Light& light, const Surface& surface) {
  const auto at = [&](double error) { return evaluate(light, surface, {.relative_error = error}).value.specular.x; };
  return std::abs(at(1e-4) / at(1e-8) - 1);
}

// Seen edge on, it is thickened to 1e-11 radians. Cut into pieces that are points, it needs no cubature.
TEST(Cubature, FindsALineOnTheHorizonOfAMirror) {
  const Light line{.type = LightType::rect, .position = {-1, 0, 1e-3}, .right = {0, 1, 0}, .lumens = 1, .width = 2e-4};
  const Surface mirror{.view = {1, 0, 1e-4}, .roughness = 0, .f0 = Rgb(1)};
  std::vector<Light> pieces(1000, line);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    pieces[i].position.y = line.width * ((static_cast<double>(i) + 0.5) / 1000 - 0.5);
    pieces[i].width = 0;
  }
  const double sum = evaluate(pieces, {&mirror, 1}).front().value.specular.x / 1000;
  EXPECT_NEAR(evaluate(line, mirror).value.specular.x, sum, 1e-3 * sum);
}

// The tip of the lobe crosses this strip between the first nodes, and gives most of the light.
TEST(Cubature, FindsTheTipOfALobeAtTheHorizon) {
  const Light strip{.type = LightType::rect,
                    .position = {-1, -7e-5, 1.3e-5},
                    .right = {-0.79, 0.613, 0},
                    .width = 0.0011,
                    .height = 5.92};
  EXPECT_LT(quick_miss(strip, {.view = {1, 0, 2e-4}, .roughness = 0.196, .f0 = Rgb(1)}), 1e-3);
}

// Part of this streak passes between the first nodes, and holds 0.1% of the light.
TEST(Cubature, FindsAllOfAnAnisotropicStreak) {
  const Light disk{.type = LightType::disk,
                   .position = {0.2774, 0.9332, -0.2284},
                   .direction = {-0.7946, -0.402, -0.455},
                   .radius = 1.1263};
  const Surface brushed{.normal = {0.0411, 0.009, -0.9991},
                        .view = {0.6286, -0.5123, -0.5852},
                        .roughness = 0.052,
                        .f0 = Rgb(1),
                        .lobe = Lobe::anisotropic_ggx,
                        .tangent = {-0.8053, -0.5375, 0.25},
                        .anisotropy = 1};
  EXPECT_LT(quick_miss(disk, brushed), 1e-4);
}

TEST(Cubature, ARectIsTheSumOfItsHalves) {
  RandomCases random(4);
  for (int i = 0; i < 200; ++i) {
    const auto [light, surface] = random.next({.type = LightType::rect,
                                               .half_size = {1e-3, 100},
                                               .roughness = {0.045, 0.3},
                                               .view_cosine = {0.01, 1},
                                               .placement = static_cast<Placement>(i % 3)});
    std::vector<Light> halves(2, light);
    halves[0].width = halves[1].width = light.width / 2;
    halves[0].position -= light.right * (light.width / 4);
    halves[1].position += light.right * (light.width / 4);
    const Estimate whole = evaluate(light, surface);
    const Estimate sum = evaluate(halves, {&surface, 1}).front();
    EXPECT_NEAR(sum.value.diffuse.x, whole.value.diffuse.x, 1e-10 * whole.facing.x) << i;
    EXPECT_NEAR(sum.value.specular.x, whole.value.specular.x, 2e-5 * whole.value.specular.x) << i;
  }
}

}  // namespace
}  // namespace lux::reference
