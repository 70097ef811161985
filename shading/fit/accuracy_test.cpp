// Holds the committed table to its limits, on cases that the fit has not seen.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "fit/cases.h"
#include "fit/core.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/reference/reference.h"

namespace lux::fit {
namespace {

Vec2 rendered(const Light& light, const Surface& surface) {
  return Rgb(physical_emitter(pack(light), pack(surface)).specular);
}

Vec2 truth(const Light& light, const Surface& surface) {
  return reference::evaluate(light, surface, {.diffuse = false, .relative_error = 1e-4}).value.specular;
}

// Sum |error| / sum truth in percent, for a metal and a dielectric.
Vec2 summed_error(LightType type, Placement placement, reference::Interval roughness) {
  CaseMaker maker(1);
  reference::RandomCases random(2);
  Vec2 error{0, 0};
  Vec2 total{0, 0};
  for (int i = 0; i < 1500; ++i) {
    const double drawn_roughness = random.uniform(roughness);
    const Surface surface = surface_with(drawn_roughness, random.uniform({0, 85}));
    const Light light = maker.emitter(type, placement, surface);
    const Vec2 expected = truth(light, surface);
    error += abs(rendered(light, surface) - expected);
    total += expected;
  }
  return 100.0 * error / total;
}

struct Limit {
  Placement placement;
  reference::Interval roughness;
  Vec2 percent;
  Vec2 tube_percent;
};

// A quarter of the error of the published LTC tables on such cases, or half of it for dielectrics, tubes and small
// emitters; never under 0.2%. Each is the strictest among the shapes that it covers.
constexpr Limit limits[] = {
    {Placement::anywhere, {0.1, 1}, {1.7, 4.6}, {4.3, 8.8}},
    {Placement::in_lobe, {0.1, 1}, {0.48, 2.2}, {0.9, 2.3}},
    {Placement::small, {0.1, 1}, {0.54, 2.5}, {0.67, 2.3}},
    {Placement::huge, {0.1, 1}, {1.0, 1.9}, {3.4, 6.2}},
    {Placement::upright, {0.1, 1}, {1.2, 4.1}, {10, 11}},
    {Placement::in_lobe, {0.045, 0.1}, {0.2, 0.2}, {0.2, 0.57}},
};

TEST(Highlight, MeetsItsLimitsOnEveryShape) {
  for (const LightType type : emitter_types) {
    for (const Limit& limit : limits) {
      const Vec2 error = summed_error(type, limit.placement, limit.roughness);
      const Vec2 most = type == LightType::tube ? limit.tube_percent : limit.percent;
      std::cout << name_of(type) << ", " << placement_names[static_cast<std::size_t>(limit.placement)]
                << ", roughness from " << limit.roughness.low << ": metal " << error.x << "% (limit " << most.x
                << "), dielectric " << error.y << "% (limit " << most.y << ")\n";
      EXPECT_LT(error.x, most.x);
      EXPECT_LT(error.y, most.y);
    }
  }
}

// Sum |error| / sum truth in percent, on metal.
double unfitted_error(Lobe lobe, LightType type, Placement placement) {
  CaseMaker maker(7);
  reference::RandomCases random(8);
  double error = 0;
  double total = 0;
  for (int i = 0; i < 400; ++i) {
    const double roughness = random.uniform({0.1, 1});
    Surface surface = surface_with(roughness, random.uniform({0, 85}));
    surface.lobe = lobe;
    surface.tangent = random.around(surface.normal, 0);
    surface.anisotropy = random.uniform();
    const Light light = maker.emitter(type, placement, surface);
    const Lighting expected = reference::evaluate(light, surface, {.relative_error = 1e-4}).value;
    const gpu::LuxLighting shaded = unfitted_emitter(pack(light), pack(surface));
    const bool is_diffuse = lobe == Lobe::fresnel_diffuse;
    error += std::abs(is_diffuse ? shaded.diffuse.r - expected.diffuse.r : shaded.specular.r - expected.specular.r);
    total += is_diffuse ? expected.diffuse.r : expected.specular.r;
  }
  return 100 * error / total;
}

TEST(UnfittedLobes, MeetTheirLimitsOnEveryShape) {
  using enum Placement;
  for (const Lobe lobe : {Lobe::anisotropic_ggx, Lobe::sheen, Lobe::fresnel_diffuse}) {
    for (const Placement placement : {anywhere, in_lobe, small, huge, upright, low}) {
      std::cout << name_of(lobe) << ", " << placement_names[static_cast<std::size_t>(placement)] << ":";
      for (const LightType type : emitter_types) {
        const double error = unfitted_error(lobe, type, placement);
        std::cout << " " << name_of(type) << " " << error << "%";
        // An emitter that lies on the surface, or is sunk into it, is the anisotropic lobe's known weak case.
        const bool is_weak = lobe == Lobe::anisotropic_ggx && placement == low;
        EXPECT_LT(error, lobe == Lobe::fresnel_diffuse ? 1 : is_weak ? 6 : 3);
      }
      std::cout << "\n";
    }
  }
}

// GGX is a narrow wedge there. Lobes that keep their width down to the horizon lose up to half of this light.
TEST(Highlight, HoldsWhereLightHugsTheHorizonAtAGrazingView) {
  for (const double roughness : {0.3, 0.4, 0.5}) {
    for (const double radius : {0.02, 0.04, 0.08}) {
      for (const double aside : {0.0, 0.5, 1.0, 2.0}) {
        const Surface surface = surface_with(roughness, 88.8);
        const Light ball{.type = LightType::sphere, .position = {-1, aside * radius, 0.05}, .radius = radius};
        EXPECT_NEAR(rendered(ball, surface).x / truth(ball, surface).x, 1, 0.25)
            << "roughness " << roughness << ", radius " << radius << ", " << aside << " radii aside";
      }
    }
  }
}

// The mirror ray passes well above it. A warp makes its hidden half look far larger than the half that shows.
TEST(Highlight, OfAWireThroughAMirrorIsDarkBesideIt) {
  const Surface surface = surface_with(0.045, 88);
  const Light wire{.type = LightType::tube, .position = {-1, 0, 0}, .right = {-2, 1, 1}, .radius = 1e-4, .length = 3};
  EXPECT_LT(rendered(wire, surface).x, 2 * truth(wire, surface).x);
}

// A wall a thousand times as wide as it is far all but encloses the surface, yet it takes the fitted lobes.
TEST(Highlight, IsTheAlbedoUnderAWholeSky) {
  const Light ceiling{.type = LightType::disk, .position = {0, 0, 1}, .radius = 1000};
  for (const Light& sky : {ceiling, Light{.type = LightType::sphere, .radius = 1}}) {
    for (int view = 0; view <= 88; view += 4) {
      for (int step = 0; step <= 20; ++step) {
        const Surface surface = surface_with(std::lerp(0.045, 1.0, step / 20.0), view);
        const Vec2 error = abs(rendered(sky, surface) / truth(sky, surface) - 1.0);
        EXPECT_LT(std::max(error.x, error.y), 0.01) << "roughness " << surface.roughness << ", view " << view;
      }
    }
  }
}

TEST(Albedo, HoldsAtEveryRoughnessViewAndAnisotropy) {
  reference::RandomCases random(6);
  Vec2 worst{0, 0};
  for (int i = 0; i < 3000; ++i) {
    const double roughness = i % 2 == 0 ? random.uniform({0.045, 1}) : random.log_uniform({0.045, 1});
    const double cosine = i % 3 == 0 ? random.log_uniform({1e-4, 1}) : random.uniform({1e-4, 1});
    Surface surface = surface_with(roughness, degrees(std::acos(cosine)));
    surface.f0 = {1, 0, 0};
    const bool anisotropic = i % 5 == 0;
    if (anisotropic) {
      surface.lobe = Lobe::anisotropic_ggx;
      surface.anisotropy = random.uniform();
      surface.tangent = random.around(surface.normal, 0);
    }
    const Vec2 error = abs(albedo(pack(surface)) - truth({.type = LightType::sphere, .radius = 1}, surface));
    worst[anisotropic ? 1 : 0] = std::max({worst[anisotropic ? 1 : 0], error.x, error.y});
  }
  std::cout << "worst albedo: isotropic " << worst.x << ", anisotropic " << worst.y << "\n";
  EXPECT_LT(worst.x, 0.002);
  EXPECT_LT(worst.y, 0.015);
}

TEST(Highlight, OfATinyEmitterIsThatOfAPoint) {
  CaseMaker maker(3);
  reference::RandomCases random(4);
  for (const LightType type : emitter_types) {
    for (int i = 0; i < 200; ++i) {
      const double roughness = random.uniform({0.1, 1});
      const Surface surface = surface_with(roughness, random.uniform({0, 85}));
      Light light = maker.emitter(type, Placement::small, surface);
      for (double* size : {&light.width, &light.height, &light.radius, &light.length}) *size *= 1e-4;
      const Vec2 error = abs(rendered(light, surface) / truth(light, surface) - 1.0);
      EXPECT_LT(std::max(error.x, error.y), 1e-3) << name_of(type) << ", case " << i;
    }
  }
}

// A lobe that ended in a crease would show as a ring. Along this path the sphere passes from the mirror direction to
// behind the eye, and the slope of the logarithm changes at a pace that the true lobe sets.
TEST(Highlight, HasNoCreaseInItsTail) {
  for (const double roughness : {0.3, 0.45, 0.7}) {
    const Surface surface = surface_with(roughness, 70);
    const auto log_at = [&](double elevation) {
      const Vec3 position{-std::cos(radians(elevation)), 0.1, std::sin(radians(elevation))};
      return std::log(rendered({.type = LightType::sphere, .position = position, .radius = 0.4}, surface).x);
    };
    const auto bend = [&](double at) { return log_at(at - 0.5) - 2 * log_at(at) + log_at(at + 0.5); };
    for (int elevation = 60; elevation < 150; ++elevation) {
      EXPECT_LT(std::abs(bend(elevation)), 1e-3) << "roughness " << roughness << ", elevation " << elevation;
    }
  }
}

void expect_exact_diffuse(const Light& light) {
  const Surface surface = surface_with(0.5, 30);
  const reference::Estimate expected = reference::evaluate(light, surface, {.specular = false});
  EXPECT_NEAR(physical_emitter(pack(light), pack(surface)).diffuse.x, expected.value.diffuse.x,
              2e-4 * expected.facing.x)
      << name_of(light.type) << " " << light.width << " by " << light.height << ", radius " << light.radius
      << ", length " << light.length;
}

TEST(Diffuse, IsExactAtEverySizeAndAcrossTheHorizon) {
  reference::RandomCases random(5);
  for (const LightType type : emitter_types) {
    for (int i = 0; i < 2000; ++i) {
      const double height = random.uniform() < 0.5 ? random.uniform({-1, 1}) : 0;
      const Vec3 position = random.around({0, 0, 1}, height);
      const Vec3 direction = random.around(-position, random.uniform({0.3, 1}));
      expect_exact_diffuse({.type = type,
                            .position = position,
                            .direction = direction,
                            .right = random.around(direction, 0),
                            .width = random.log_uniform({1e-6, 100}),
                            .height = random.log_uniform({1e-6, 100}),
                            .radius = random.log_uniform({1e-6, type == LightType::disk ? 100 : 0.9}),
                            .length = random.log_uniform({1e-6, 10})});
    }
  }
}

TEST(Diffuse, IsExactWhereAnOutlineJustTouchesTheHorizon) {
  expect_exact_diffuse({.type = LightType::tube, .position = {2, 0, 0.5}, .radius = 0.5, .length = 1});
  expect_exact_diffuse({.type = LightType::tube, .position = {0, 2, 0.5}, .radius = 0.5, .length = 1});
  expect_exact_diffuse({.type = LightType::tube, .position = {2, 0, 1}, .radius = 1});
  expect_exact_diffuse({.type = LightType::sphere, .position = {2, 0, 1}, .radius = 1});
}

TEST(Diffuse, IsExactUnderATubeSeenEndOn) {
  expect_exact_diffuse(
      {.type = LightType::tube, .position = {0, 0, 1}, .right = {0, 0, 1}, .radius = 0.05, .length = 1});
}

TEST(Diffuse, IsExactAMillimetreFromALargeWall) {
  const Vec3 direction = normalize(Vec3(1, 0.3, 0.2));
  for (const LightType type : {LightType::rect, LightType::disk}) {
    expect_exact_diffuse({.type = type,
                          .position = -1e-3 * direction,
                          .direction = direction,
                          .right = {0, 1, 1},
                          .width = 20,
                          .height = 20,
                          .radius = 10});
  }
}

}  // namespace
}  // namespace lux::fit
