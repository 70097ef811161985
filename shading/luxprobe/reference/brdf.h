// The terms of the BRDF in which engines differ. Directions are in a basis whose z is the normal.
#pragma once

#include "luxprobe/model/laws.h"
#include "luxprobe/model/surface.h"

namespace lux::reference {

inline bool is_ggx(Lobe lobe) { return lobe == Lobe::ggx || lobe == Lobe::anisotropic_ggx; }

double clamped_roughness(const Surface& surface, const Laws& laws = core_laws);

// F = f0 + (f90 - f0) times this.
double grazing_share(Fresnel fresnel, double cosine);
double f90_of(const Rgb& f0, F90 law);

// Of the surface's highlight. Only GGX follows the law.
inline double highlight_f90(const Surface& surface, F90 law) {
  return is_ggx(surface.lobe) ? f90_of(surface.f0, law) : 1;
}

// For one view, every masking term makes G / (4 n.l n.v) equal 0.5 / dot(these, (1, n.l, seen area of l)), where a
// direction's seen area is its cosine times 1 + 2 Lambda.
Vec3 masking_terms(Masking masking, double alpha, double view_cosine, double view_area);

// A diffuse lobe as a multiple of Lambert's: `plain` + `shaped` * shape(direction to the light).
struct DiffuseLobe {
  DiffuseLobe(const Surface& surface, const Vec3& local_view, const Laws& laws);

  double shape(const Vec3& unit) const { return fades ? unreflected(unit) : retro_reflection(unit.x, unit.y, unit.z); }

  // Burley 2012. Plain numbers in and out, which lets the compiler run it on several directions at once.
  double retro_reflection(double x, double y, double z) const {
    const double gain = least_gain + roughness * (1 + x * view.x + y * view.y + z * view.z);  // That is 2 (v.h)^2.
    const double low = (1 - z) * (1 - z);
    return (1 + gain * low * low * (1 - z)) * (1 + gain * view_grazing);
  }
  double unreflected(const Vec3& unit) const { return 1 - grazing_share(fresnel, length(unit + view) / 2); }

  Rgb plain{0, 0, 0};
  Rgb shaped{0, 0, 0};

  Vec3 view;
  bool fades = false;  // With Fresnel's reflection; if not, the shape is Burley's.
  Fresnel fresnel;
  double roughness;
  double least_gain = -0.5;
  double view_grazing;
};

}  // namespace lux::reference
