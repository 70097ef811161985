// Each entry of the catalogue of conventions, against a value worked out from its published formula.
#include <gtest/gtest.h>

#include <cmath>

#include "luxprobe/reference/material.h"
#include "luxprobe/reference/random_cases.h"

namespace lux::reference {
namespace {

// The lux at the origin from 1 cd, straight overhead.
double lux_from(double distance, const Laws& laws, const std::optional<double>& range = 1e9) {
  const Light lamp{.position = {0, 0, distance}, .range = range, .attenuation = {1, 0.5, 0.25}};
  const Estimate estimate = evaluate(lamp, {}, {.laws = laws});
  EXPECT_EQ(estimate.facing, estimate.value.diffuse);
  return pi * estimate.facing.x;
}

TEST(Laws, WindowTheRange) {
  EXPECT_DOUBLE_EQ(lux_from(1, {}, 2), 225.0 / 256);
  EXPECT_DOUBLE_EQ(lux_from(1, {.window = RangeWindow::linear}, 2), 15.0 / 16);
  EXPECT_DOUBLE_EQ(lux_from(4, {.window = RangeWindow::none}, 2), 1.0 / 16);
  EXPECT_DOUBLE_EQ(lux_from(1, {.falloff = Falloff::gltf}, 2), 15.0 / 16);
  EXPECT_DOUBLE_EQ(lux_from(1, {.falloff = Falloff::gltf, .window = RangeWindow::squared}, 2), 225.0 / 256);
}

TEST(Laws, GiveAnAutomaticRangeOnlyToTheWindowedFalloff) {
  EXPECT_EQ(lux_from(40, {.window = RangeWindow::linear}, std::nullopt), 0);
  EXPECT_DOUBLE_EQ(lux_from(40, {.falloff = Falloff::gltf}, std::nullopt), 1.0 / 1600);
}

TEST(Laws, FallWithDistance) {
  EXPECT_DOUBLE_EQ(lux_from(0.001, {}), 1e4);
  EXPECT_DOUBLE_EQ(lux_from(0.001, {.least_distance = 0}), 1e6);
  EXPECT_DOUBLE_EQ(lux_from(0.05, {.least_distance = 0.1}), 100);
  EXPECT_DOUBLE_EQ(lux_from(2, {.distance = DistanceLaw::softened, .softening = 0.5}), 1 / 4.25);
  EXPECT_DOUBLE_EQ(lux_from(2, {.distance = DistanceLaw::classic}), 1.0 / 3);
  EXPECT_DOUBLE_EQ(lux_from(2, {.falloff = Falloff::classic}), 1.0 / 3);
  EXPECT_DOUBLE_EQ(lux_from(4, {.distance = DistanceLaw::power, .exponent = 1.5}), 1.0 / 8);
  EXPECT_DOUBLE_EQ(lux_from(0.001, {.distance = DistanceLaw::power, .exponent = 1}), 100);
}

// The share of a spot's light that leaves at this cosine to its axis.
double cone_share(double cosine, double inner_degrees, double outer_degrees, const Laws& laws) {
  const Light spot{.type = LightType::spot,
                   .position = {0, 0, 1},
                   .direction = {std::sqrt(1 - cosine * cosine), 0, -cosine},
                   .range = 1e9,
                   .inner_degrees = inner_degrees,
                   .outer_degrees = outer_degrees};
  return pi * evaluate(spot, {}, {.laws = laws}).facing.x;
}

TEST(Laws, ShapeTheCone) {
  EXPECT_NEAR(cone_share(0.125, 60, 90, {}), 1.0 / 16, 1e-12);
  EXPECT_NEAR(cone_share(0.125, 60, 90, {.cone = ConeProfile::linear}), 0.25, 1e-12);
  EXPECT_NEAR(cone_share(0.125, 60, 90, {.cone = ConeProfile::smoothstep}), 5.0 / 32, 1e-12);
  EXPECT_NEAR(cone_share(0.75, 50, 60, {.cone = ConeProfile::rim, .rim_exponent = 3}), 7.0 / 8, 1e-12);
  EXPECT_EQ(cone_share(0.49, 50, 60, {.cone = ConeProfile::rim}), 0);
  EXPECT_NEAR(cone_share(-0.5, 180, 180, {.cone = ConeProfile::rim}), 1, 1e-12);
}

TEST(Laws, WidenThePenumbraOrLeaveAHardEdge) {
  EXPECT_NEAR(cone_share(0.505, 60, 60, {.least_penumbra = 0.01}), 0.25, 1e-9);
  EXPECT_NEAR(cone_share(0.5 + 1e-9, 60, 60, {.least_penumbra = 0}), 1, 1e-12);
  EXPECT_EQ(cone_share(0.5 - 1e-9, 60, 60, {.least_penumbra = 0}), 0);
}

// Here n.l = 0.36, n.v = 0.28 and v.h = 0.407922, and D / (4 n.v) is 0.170809.
const Light low_sun{.type = LightType::directional, .direction = {0.8, -0.48, -0.36}};
constexpr Surface seen_low{.view = {0.96, 0, 0.28}, .roughness = 0.6};
constexpr double schlick_there = 0.0727605931;
constexpr double six_digits = 1e-6;

Lighting under_low_sun(const Laws& laws, const Rgb& f0) {
  Surface surface = seen_low;
  surface.f0 = f0;
  return evaluate(low_sun, surface, {.laws = laws}).value;
}

TEST(Laws, ShapeTheDiffuseLobe) {
  const auto of_lambert = [](const Laws& laws, double f0 = 0.04) {
    return under_low_sun(laws, Rgb(f0)).diffuse.x * pi / 0.36;
  };
  EXPECT_NEAR(of_lambert({}), 1, six_digits);
  EXPECT_NEAR(of_lambert({.diffuse = DiffuseLaw::burley}), 0.911518, six_digits);
  EXPECT_NEAR(of_lambert({.diffuse = DiffuseLaw::burley_alpha}), 0.888616, six_digits);
  EXPECT_NEAR(of_lambert({.diffuse = DiffuseLaw::frostbite}), 0.681473, six_digits);
  EXPECT_NEAR(of_lambert({.diffuse = DiffuseLaw::less_fresnel_vh}), 0.890150, six_digits);
  EXPECT_NEAR(of_lambert({.diffuse = DiffuseLaw::less_fresnel_nv}), 0.774248, six_digits);
  EXPECT_NEAR(of_lambert({.diffuse = DiffuseLaw::less_f0}), 0.96, six_digits);
  EXPECT_NEAR(of_lambert({.diffuse = DiffuseLaw::less_fresnel_vh, .f90 = F90::mean}, 0.01), 0.99 - 0.49 * schlick_there,
              six_digits);
}

TEST(Laws, MaskTheFacets) {
  const auto shadowing = [](Masking masking) {
    return under_low_sun({.masking = masking}, Rgb(1)).specular.x / 0.1708088;
  };
  EXPECT_NEAR(shadowing(Masking::correlated), 0.676552, six_digits);
  EXPECT_NEAR(shadowing(Masking::separable), 0.652667, six_digits);
  EXPECT_NEAR(shadowing(Masking::hammon), 0.560897, six_digits);
  EXPECT_NEAR(shadowing(Masking::schlick), 0.517874, six_digits);
  EXPECT_NEAR(shadowing(Masking::schlick_remapped), 0.349667, six_digits);
}

TEST(Laws, ReflectMoreAtGrazing) {
  const auto fresnel = [](const Laws& laws, const Rgb& f0) {
    return under_low_sun(laws, f0).specular.x / under_low_sun({}, Rgb(1)).specular.x;
  };
  EXPECT_NEAR(fresnel({}, Rgb(0)), schlick_there, six_digits);
  EXPECT_NEAR(fresnel({.fresnel = Fresnel::spherical_gaussian}, Rgb(0)), 0.073156, six_digits);
  const auto f90 = [&](F90 law) { return fresnel({.f90 = law}, {0, 0.01, 0.02}) / schlick_there; };
  EXPECT_NEAR(f90(F90::sum), 0.495, six_digits);
  EXPECT_NEAR(f90(F90::mean), 0.5, six_digits);
  EXPECT_NEAR(f90(F90::luminance), 0.4298, six_digits);
  EXPECT_NEAR(fresnel({.f90 = F90::green}, {0, 0.004, 0.5}) / schlick_there, 0.2, six_digits);
  EXPECT_EQ(fresnel({.f90 = F90::sum}, Rgb(0.04)), fresnel({}, Rgb(0.04)));
}

TEST(Laws, GiveBackTheEnergyOfMultipleScattering) {
  // Head on and at roughness 1, the height-correlated lobe keeps 1 - ln 2 of the light.
  const Light sun{.type = LightType::directional};
  constexpr Surface rough{.roughness = 1, .f0 = {1, 0.5, 0.04}};
  const Rgb gain = evaluate(sun, rough, {.laws = {.energy = Energy::compensated}}).value.specular /
                   evaluate(sun, rough).value.specular;
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(gain[i], 1 + rough.f0[i] * (1 / (1 - std::log(2)) - 1), 1e-4);
}

TEST(Laws, MakeACompensatedWhiteMetalVanishInAFurnace) {
  RandomCases random(5);
  for (int i = 0; i < 200; ++i) {
    const Laws laws{.masking = random.one_of({Masking::correlated, Masking::hammon, Masking::schlick_remapped}),
                    .energy = Energy::compensated};
    const Surface metal{.view = random.around({0, 0, 1}, random.log_uniform({1e-4, 1})),
                        .roughness = random.log_uniform({0.045, 1}),
                        .f0 = Rgb(1)};
    const Estimate seen = evaluate({.type = LightType::sphere, .radius = 1}, metal, {.laws = laws});
    EXPECT_NEAR(seen.value.specular.x, 1, seen.error.specular.x) << i;
    EXPECT_LT(seen.error.specular.x, 1e-4) << i;
  }
}

TEST(Laws, RaiseTheRoughnessToTheLeast) {
  // At the peak, head on, the lobe is 1 / (4 pi roughness^4).
  const auto roughness_seen = [](double roughness, double least) {
    const Estimate peak = evaluate({.type = LightType::directional}, {.roughness = roughness, .f0 = Rgb(1)},
                                   {.laws = {.least_roughness = least}});
    return std::pow(4 * pi * peak.value.specular.x, -0.25);
  };
  EXPECT_NEAR(roughness_seen(0.05, 0.089), 0.089, 1e-12);
  EXPECT_NEAR(roughness_seen(0.01, 0), 0.01, 1e-12);
  EXPECT_NEAR(roughness_seen(0, 0), 0.001, 1e-12);
}

TEST(Laws, ScaleOneLobeOfOneTypeOfLight) {
  Laws laws;
  laws.factors_of(LightType::directional) = {2, 0.25};
  const Estimate plain = evaluate(low_sun, seen_low);
  const Estimate scaled = evaluate(low_sun, seen_low, {.laws = laws});
  EXPECT_EQ(scaled.value.diffuse, 2.0 * plain.value.diffuse);
  EXPECT_EQ(scaled.value.specular, 0.25 * plain.value.specular);
  EXPECT_EQ(scaled.facing, 2.0 * plain.facing);
  EXPECT_DOUBLE_EQ(lux_from(1, laws), 1);
}

TEST(Laws, WindowAnEmitterFromItsNearestPointOrItsCentre) {
  const auto left = [](const Laws& laws) {
    const Light bulb{.type = LightType::sphere, .position = {0, 0, 3}, .radius = 1, .range = 4};
    return 9 * evaluate(bulb, {}, {.laws = laws}).value.diffuse.x;
  };
  EXPECT_NEAR(left({}), 225.0 / 256, 1e-12);
  EXPECT_NEAR(left({.window = RangeWindow::none}), 225.0 / 256, 1e-12);
  EXPECT_NEAR(left({.emitter_window = RangeWindow::none}), 1, 1e-12);
  EXPECT_NEAR(left({.emitter_window = RangeWindow::linear, .emitter_range = RangeOrigin::centre}), 175.0 / 256, 1e-12);
}

TEST(Laws, CutATubeFlat) {
  const auto seen = [](TubeShape shape, const Vec3& axis, double scale) {
    const Light tube{
        .type = LightType::tube, .position = {0, 0, 3}, .right = axis, .radius = scale, .length = 2 * scale};
    return evaluate(tube, {}, {.laws = {.tube = shape}}).value.diffuse.x / (scale * scale);
  };
  // End on, it is a disk 2 m away, or nothing. From afar and at 45 degrees, it shows a wall of 4 and an end of pi.
  EXPECT_NEAR(seen(TubeShape::cylinder, {0, 0, 1}, 1), 0.2, 1e-12);
  EXPECT_EQ(seen(TubeShape::open_cylinder, {0, 0, 1}, 1), 0);
  for (const double scale : {1e-5, 1e-8}) {
    EXPECT_NEAR(seen(TubeShape::cylinder, {1, 0, 1}, scale), (4 + pi) * std::sqrt(0.5) / (9 * pi), 1e-5);
    EXPECT_NEAR(seen(TubeShape::open_cylinder, {1, 0, 1}, scale), 4 * std::sqrt(0.5) / (9 * pi), 1e-5);
  }
}

TEST(Laws, LeaveAmbientLightToLambert) {
  EXPECT_EQ(evaluate({.type = LightType::ambient}, seen_low, {.laws = {.diffuse = DiffuseLaw::burley}}).value.diffuse,
            Rgb(1));
}

TEST(Laws, ReachAWholeMaterialAndTakeFresnelFromItsDiffuseOnce) {
  const Material plastic{.base_color = Rgb(1), .metallic = 0, .roughness = 0.6};
  const Laws laws{.diffuse = DiffuseLaw::less_fresnel_vh, .masking = Masking::hammon};
  const Lighting whole = evaluate({&low_sun, 1}, {.view = seen_low.view}, plastic, {.laws = laws}).value;
  EXPECT_NEAR(whole.diffuse.x, under_low_sun(laws, Rgb(0.04)).diffuse.x, 1e-12);
  EXPECT_NEAR(whole.specular.x, under_low_sun(laws, Rgb(0.04)).specular.x, 1e-12);
}

}  // namespace
}  // namespace lux::reference
