#pragma once

#include "luxprobe/model/material.h"

namespace lux {

// Fresnel's reflectance at normal incidence, from air.
constexpr double f0_from_ior(double ior) {
  const double amplitude = (ior - 1) / (ior + 1);
  return amplitude * amplitude;
}

inline Rgb dielectric_f0(const Material& material) { return material.f0.value_or(Rgb(f0_from_ior(material.ior))); }

}  // namespace lux
