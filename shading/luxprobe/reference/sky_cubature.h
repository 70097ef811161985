// Integrates a lobe over a sky.
//
// Each patch is summed over its four quarters. How far the lobe at their nodes is from the patch's own parabolas, times
// the patch's light, bounds the error whatever the image holds; the worst patches are split until the sum is good
// enough.
#pragma once

#include <array>
#include <functional>

#include "luxprobe/reference/cubature.h"
#include "luxprobe/reference/sky.h"

namespace lux::reference {

struct SkyIntegrand {
  Basis sky;                        // The sky's axes, in the lobe's basis.
  std::function<void(Rays&)> lobe;  // Fills in the pairs, for directions in that basis.
  const Response* guide = nullptr;  // Says where the lobe is sharp, if it is anywhere.
  bool has_horizon = true;          // The lobe is taken as 0 where z is negative.
};

struct SkyAim {
  Rgb color;  // How much each channel counts.
  double relative_error;
  double least_value;  // A sum of the channels that is less than this need be no more exact than this would.
};

// By channel.
using SkyIntegral = std::array<Integral, 3>;

SkyIntegral integrate(const Sky& sky, const SkyIntegrand& integrand, const SkyAim& aim);

}  // namespace lux::reference
