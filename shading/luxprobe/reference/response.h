// How a surface answers light from each direction: its lobe times the cosine, in 1/sr.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>

#include "luxprobe/reference/brdf.h"

namespace lux::reference {

struct Basis {
  Vec3 x, y, z;

  Vec3 to_local(const Vec3& world) const { return {dot(world, x), dot(world, y), dot(world, z)}; }
  Vec3 to_world(const Vec3& local) const { return local.x * x + local.y * y + local.z * z; }
};

// A metric on directions in which a lobe is about one unit wide each way around `pole`, however narrow it really is.
struct Focus {
  Vec3 pole;     // Unit.
  double gain;   // Of any step away from the pole.
  Vec3 squeeze;  // The further gain of a step this way: a lobe is thinner across its plane of incidence.

  double product(const Vec3& a, const Vec3& b) const {
    const double along_a = dot(a, pole);
    const double along_b = dot(b, pole);
    return along_a * along_b + gain * gain * dot(a - along_a * pole, b - along_b * pole) +
           dot(a, squeeze) * dot(b, squeeze);
  }
  double length(const Vec3& a) const { return std::sqrt(product(a, a)); }
};

// Every lobe is linear in f0, so two values give all colours: `x` is at f0 = 1, and `y` at that of water, the darkest
// common dielectric. Holding both to a relative error holds every f0 between them to it.
using Pair = Vec2;
Rgb at_f0(const Pair& pair, const Rgb& f0, double f90 = 1);
Rgb error_at_f0(const Pair& error, const Rgb& f0, double f90 = 1);

// Unit directions and the response's pairs, laid out for vector instructions.
struct Rays {
  static constexpr std::size_t count = 144;
  using Lanes = std::array<double, count>;
  alignas(32) Lanes x, y, z, first, second;
  std::size_t used = count;

  Vec3 direction(std::size_t i) const { return {x[i], y[i], z[i]}; }
};

// Compiles a function for wider vectors too. Without fused multiply-adds, so that every x86 gives the same bits.
#if defined(__x86_64__) && defined(__linux__)
#define LUX_WIDE_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define LUX_WIDE_VECTORS
#endif

// Directions are in `basis()`, whose z is the normal.
class Response {
 public:
  explicit Response(const Surface& surface, const Laws& laws = core_laws);

  const Basis& basis() const { return basis_; }
  const Vec3& view() const { return view_; }
  Vec3 mirror() const { return {-view_.x, -view_.y, view_.z}; }

  // The share of the light that survives its way from this direction. Only a medium heeds it.
  void set_transmittance(std::function<double(const Vec3&)> transmittance) {
    transmittance_ = std::move(transmittance);
  }
  // Puts Lambert's cosine in the pair's second place, so that one set of nodes suits both lobes.
  void pair_with_diffuse() { with_diffuse_ = true; }
  // Puts this lobe's shape, times the cosine over pi, in both places.
  void replace_with(const DiffuseLobe& diffuse) { diffuse_ = diffuse; }

  Pair at(const Vec3& unit) const;
  void at(Rays& rays) const;

  // Two lobes are streaks that a focus cannot describe. An anisotropic one is up to 500 times as long as it is wide,
  // and curves away from its peak. Plain GGX, seen from just above the horizon, tapers to almost nothing there.
  bool has_streak() const { return holds_ggx() && (lobe_ == Lobe::anisotropic_ggx || view_.z < 0.003); }
  // How many of its half widths a direction lies to one side of it. Across it, the lobe goes as 1 / (1 + that^2)^2.
  double off_streak(const Vec3& unit) const;
  Rays::Lanes off_streak(const Rays& rays) const;

  // Near where it is greatest.
  Vec3 peak() const;
  Focus focus(const Vec3& pole) const;

 private:
  bool holds_ggx() const { return !diffuse_ && is_ggx(lobe_); }
  Pair lobe_at(const Vec3& unit) const;
  // The lobe's angular width, as the alpha of a GGX lobe like it.
  double width() const;

  Lobe lobe_;
  Basis basis_;
  Vec3 view_;
  Vec2 alpha_;  // Along x and y.
  Masking masking_;
  Fresnel fresnel_;
  double shininess_;
  double asymmetry_;
  std::function<double(const Vec3&)> transmittance_;
  bool with_diffuse_ = false;
  std::optional<DiffuseLobe> diffuse_;
};

// A view nearer the horizon than this, or below it, is raised to it.
inline constexpr double least_view_cosine = 1e-4;

}  // namespace lux::reference
