// The conventions in which engines differ, each as right as the next. docs/conventions.md has their formulas.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "luxprobe/model/light.h"

namespace lux {

// In each list, the core's entry is the first. Below, d is a distance, a is roughness^2, and w is 1 - (d / range)^4.
enum class RangeWindow { squared, linear, none };  // w^2, w or 1.

enum class DistanceLaw {
  inverse_square,  // 1 / max(d, least_distance)^2
  softened,        // 1 / (d^2 + softening^2)
  classic,         // 1 / (Kc + Kl d + Kq d^2)
  power,           // 1 / max(d, least_distance)^exponent
};

enum class ConeProfile {
  squared = gpu::LUX_CONE_SQUARED,
  linear = gpu::LUX_CONE_LINEAR,
  smoothstep = gpu::LUX_CONE_SMOOTHSTEP,
  rim,  // 1 - ((1 - cos) / (1 - cos outer))^rim_exponent, which has no inner angle.
};

enum class DiffuseLaw {
  lambert,
  burley,
  burley_alpha,  // With a in place of the roughness.
  frostbite,
  less_fresnel_vh,  // Lambert times 1 - F(v.h),
  less_fresnel_nv,  // 1 - F(n.v),
  less_f0,          // or 1 - f0.
};

enum class Masking {
  correlated,
  separable,
  hammon,
  schlick,           // k = a / 2
  schlick_remapped,  // k = (roughness + 1)^2 / 8
};

enum class Fresnel { schlick, spherical_gaussian, none };  // With none, F is f0 at every angle.

// The reflectance at grazing: 1, or saturate(50 f0) with f0 made one number in one of four ways.
enum class F90 { one, sum, mean, luminance, green };

enum class Energy { single_scattering, compensated };

enum class RangeOrigin { nearest_point, centre };

enum class TubeShape { capsule, cylinder, open_cylinder };

// How an environment lights the diffuse lobe. The last two are Lambert's, whatever the diffuse law.
enum class SkyDiffuse { exact, irradiance, harmonics };

// And the GGX lobe. A split sum looks up a round blur: in the mirror direction, or between that and the normal.
enum class SkyLobe { exact, split_sum, split_sum_dominant, split_sum_alpha, split_sum_alpha_squared };

struct LobeFactors {
  double diffuse = 1;
  double specular = 1;

  bool operator==(const LobeFactors&) const = default;
};

// By default: the core's conventions, and each light's own falloff and cone.
struct Laws {
  // Replaces that of every point and spot. It decides the automatic range, and whichever of `window`, `distance` and
  // `least_penumbra` is not given.
  std::optional<Falloff> falloff;
  std::optional<RangeWindow> window;
  std::optional<DistanceLaw> distance;
  double least_distance = 0.01;  // Metres.
  double softening = 1;          // Metres.
  double exponent = 2;

  std::optional<ConeProfile> cone;
  double rim_exponent = 1;
  std::optional<double> least_penumbra;  // Of cos inner - cos outer. With 0, equal angles give a hard edge.

  DiffuseLaw diffuse = DiffuseLaw::lambert;
  Masking masking = Masking::correlated;
  Fresnel fresnel = Fresnel::schlick;
  F90 f90 = F90::one;
  Energy energy = Energy::single_scattering;
  double least_roughness = 0.045;

  RangeWindow emitter_window = RangeWindow::squared;
  RangeOrigin emitter_range = RangeOrigin::nearest_point;
  TubeShape tube = TubeShape::capsule;

  SkyDiffuse sky_diffuse = SkyDiffuse::exact;
  SkyLobe sky_lobe = SkyLobe::exact;

  std::array<LobeFactors, all_light_types.size()> factors{};  // By type of light.

  LobeFactors& factors_of(LightType type) { return factors.at(static_cast<std::size_t>(type)); }
  const LobeFactors& factors_of(LightType type) const { return factors.at(static_cast<std::size_t>(type)); }

  bool operator==(const Laws&) const = default;
};

inline constexpr Laws core_laws{};

}  // namespace lux
