// The layers' weights against values worked out from glTF's formulas, with no part of the reference.
#include "luxprobe/lights/layers.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/packing.h"

namespace lux {
namespace {

gpu::LuxSurface seen_at(double angle_degrees) {
  return pack(Surface{.view = {std::sin(radians(angle_degrees)), 0, std::cos(radians(angle_degrees))}});
}

// At 60 degrees, Schlick's Fresnel for an f0 of 0.04 is 0.04 + 0.96 / 32 = 0.07.
TEST(Layers, EachTakesItsShareOfWhatReachesIt) {
  const gpu::LuxSurface surface = seen_at(60);
  const gpu::LuxMaterial material = pack(Material{.base_color = Rgb(0.8),
                                                  .emissive = Rgb(2),
                                                  .metallic = 0.25,
                                                  .clearcoat = 0.5,
                                                  .diffuse_transmission = 0.4,
                                                  .diffuse_transmission_color = Rgb(0.5)});
  const double under_coat = 1 - 0.5 * 0.07;
  const double diffused = under_coat * 0.75 * (1 - 0.04);  // The lobe itself has the rest of 1 - F(v.h).
  ASSERT_EQ(layer_count(material), 4);
  const gpu::LuxLayer base = layer_of(0, surface, material);
  EXPECT_EQ(base.diffuse.g, 0);
  EXPECT_NEAR(base.specular, under_coat, 1e-6);
  EXPECT_NEAR(base.surface.f0.g, 0.75 * 0.04 + 0.25 * 0.8, 1e-6);
  EXPECT_NEAR(layer_of(1, surface, material).specular, 0.5 * 0.07, 1e-6);
  const gpu::LuxLayer front = layer_of(2, surface, material);
  EXPECT_EQ(front.surface.lobe, gpu::LUX_FRESNEL_DIFFUSE);
  EXPECT_NEAR(front.diffuse.g, diffused * 0.6 * 0.8, 1e-6);
  const gpu::LuxLayer back = layer_of(3, surface, material);
  EXPECT_NEAR(back.diffuse.g, diffused * 0.4 * 0.5, 1e-6);
  EXPECT_EQ(back.surface.normal.z, -1);
  EXPECT_NEAR(emitted(surface, material).g, 2 * under_coat, 1e-6);
}

// The base is seen head on, and the coat at 60 degrees.
TEST(Layers, AClearcoatHasItsOwnNormal) {
  const gpu::LuxSurface surface = seen_at(0);
  const gpu::LuxMaterial material = pack(Material{.emissive = Rgb(1), .metallic = 1, .clearcoat = 1});
  const Vec3 coat_normal{std::sqrt(3.0), 0, 1};
  const gpu::LuxLayer coat = layer_of(1, surface, material, coat_normal);
  EXPECT_NEAR(coat.surface.normal.z, 0.5, 1e-6);
  EXPECT_NEAR(coat.specular, 0.07, 1e-6);
  const gpu::LuxLayer base = layer_of(0, surface, material, coat_normal);
  EXPECT_EQ(base.surface.normal.z, 1);
  EXPECT_NEAR(base.specular, 0.93, 1e-6);
  EXPECT_NEAR(emitted(surface, material, coat_normal).r, 0.93, 1e-6);
}

// The midpoint rule over the light's elevation and half of its azimuths.
double sheen_albedo(const Vec3& view, double roughness) {
  constexpr int steps = 96;
  const double power = 1 / (roughness * roughness);
  double sum = 0;
  for (int ring = 0; ring < steps; ++ring) {
    const double root = (ring + 0.5) / steps;  // Of n.l: it crowds the steps toward the horizon, where the lobe is.
    const double cos_light = root * root;
    const double sin_light = std::sqrt(1 - cos_light * cos_light);
    const double weight = 2 * root * cos_light / (4 * (cos_light + view.z - cos_light * view.z));
    for (int spoke = 0; spoke < steps; ++spoke) {
      const double toward_view = sin_light * view.x * std::cos(pi * (spoke + 0.5) / steps) + cos_light * view.z;
      const double cos_half_squared = (cos_light + view.z) * (cos_light + view.z) / (2 + 2 * toward_view);
      sum += weight * (2 + power) * std::pow(1 - cos_half_squared, power / 2);
    }
  }
  return sum / (steps * steps);
}

TEST(Layers, SheenWithholdsItsAlbedoFromTheBase) {
  for (const double roughness : {0.1, 0.2, 0.4, 0.6, 1.0}) {
    const gpu::LuxMaterial material =
        pack(Material{.specular = 0, .sheen_color = {0.2, 1, 0.5}, .sheen_roughness = roughness});
    for (const double angle : {0.0, 30.0, 60.0, 70.0, 78.0, 84.0, 88.0}) {
      const gpu::LuxSurface surface = seen_at(angle);
      EXPECT_NEAR(1 - layer_of(0, surface, material).diffuse.r, std::min(sheen_albedo(surface.view, roughness), 1.0),
                  angle <= 78 ? 0.003 : 0.008)
          << "roughness " << roughness << " at " << angle << " degrees";
    }
  }
}

}  // namespace
}  // namespace lux
