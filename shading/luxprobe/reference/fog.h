// Single scattering in a uniform medium: an adaptive integral along a ray, of the true light at each point of it.
#pragma once

#include "luxprobe/model/fog.h"
#include "luxprobe/reference/reference.h"

namespace lux::reference {

// In nits.
struct Glow {
  Rgb value{0, 0, 0};
  Rgb error{0, 0, 0};  // Absolute; the integrator's own estimate.
};

// What the fog between `eye` and `end` scatters to the eye.
Glow fog_glow(const Light& light, const Fog& fog, const Vec3& eye, const Vec3& end, double relative_error = 1e-3);

}  // namespace lux::reference
