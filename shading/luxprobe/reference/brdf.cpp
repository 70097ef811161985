#include "luxprobe/reference/brdf.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/reference/colors.h"

namespace lux::reference {

double clamped_roughness(const Surface& surface, const Laws& laws) {
  constexpr double sharpest = 1e-3;  // A lobe of a microradian stands for a mirror.
  return std::clamp(surface.roughness, std::max(laws.least_roughness, sharpest), 1.0);
}

double grazing_share(Fresnel fresnel, double cosine) {
  if (fresnel == Fresnel::none) return 0;
  if (fresnel == Fresnel::spherical_gaussian)
    return std::exp2((-5.55473 * cosine - 6.98316) * cosine);  // Lagarde 2012.
  const double glancing = 1 - cosine;
  return glancing * glancing * glancing * glancing * glancing;
}

// No real material has an f0 under 0.02, so engines take a lower one for shadowing that was painted in.
double f90_of(const Rgb& f0, F90 law) {
  const auto by = [&](const Rgb& weights) { return std::clamp(50 * dot(f0, weights), 0.0, 1.0); };
  switch (law) {
    case F90::sum:
      return by(Rgb(0.33));
    case F90::mean:
      return by(Rgb(1.0 / 3));
    case F90::luminance:
      return by(luminance_weights);
    case F90::green:
      return by({0, 1, 0});
    case F90::one:
      break;
  }
  return 1;
}

Vec3 masking_terms(Masking masking, double alpha, double view_cosine, double view_area) {
  const auto schlick = [&](double k) { return 2 * std::lerp(view_cosine, 1.0, k) * Vec3(k, 1 - k, 0); };
  switch (masking) {
    case Masking::separable:  // Walter et al. 2007.
      return (view_cosine + view_area) / 2 * Vec3(0, 1, 1);
    case Masking::hammon:  // Hammon 2017.
      return {alpha * view_cosine, std::lerp(2 * view_cosine, 1.0, alpha), 0};
    case Masking::schlick:  // Schlick 1994, with the two choices of k in Karis 2013.
      return schlick(alpha / 2);
    case Masking::schlick_remapped:
      return schlick(std::pow(std::sqrt(alpha) + 1, 2) / 8);
    case Masking::correlated:  // Heitz 2014.
      break;
  }
  return {0, view_area, view_cosine};
}

DiffuseLobe::DiffuseLobe(const Surface& surface, const Vec3& local_view, const Laws& laws)
    : view(local_view),
      fresnel(laws.fresnel),
      roughness(clamped_roughness(surface, laws)),
      view_grazing(grazing_share(Fresnel::schlick, view.z)) {
  const Rgb f90(f90_of(surface.f0, laws.f90));
  switch (laws.diffuse) {
    case DiffuseLaw::lambert:
      plain = Rgb(1);
      break;
    case DiffuseLaw::burley_alpha:
      roughness *= roughness;
      [[fallthrough]];
    case DiffuseLaw::burley:
      shaped = Rgb(1);
      break;
    case DiffuseLaw::frostbite:  // Lagarde and de Rousiers 2014.
      least_gain = roughness / 2 - 1;
      shaped = Rgb(std::lerp(1.0, 1 / 1.51, roughness));
      break;
    case DiffuseLaw::less_fresnel_vh:
      fades = true;
      plain = 1.0 - f90;
      shaped = f90 - surface.f0;
      break;
    case DiffuseLaw::less_fresnel_nv:
      plain = 1.0 - mix(surface.f0, f90, grazing_share(fresnel, view.z));
      break;
    case DiffuseLaw::less_f0:
      plain = 1.0 - surface.f0;
      break;
  }
}

}  // namespace lux::reference
