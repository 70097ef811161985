// A uniform medium that fills the scene.
#pragma once

#include "luxprobe/model/vectors.h"

namespace lux {

struct Fog {
  double extinction = 0.1;  // Per metre.
  Rgb albedo{1, 1, 1};      // The share of what it takes from a beam that it scatters, not absorbs.
  double anisotropy = 0;    // Henyey and Greenstein's g: above 0 it scatters forward.
};

}  // namespace lux
