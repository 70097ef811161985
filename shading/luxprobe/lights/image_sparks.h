// For this library's own sources only.
#pragma once

#include <vector>

#include "luxprobe/lights/image_sums.h"
#include "luxprobe/lights/luminaire_packing.h"

namespace lux {

// An image as the sum of a few small, bright spots, such as bare bulbs or the sun in a window, and all the rest.
struct Sparks {
  std::vector<gpu::LuxImageNode> nodes;  // At most LUX_IMAGE_SPARKS, of no area.
  double variance = 0;                   // Of their light about their nodes, along one axis.
  LightImage rest;
};

Sparks sparks_of(const LightImage& image, Aperture aperture);

}  // namespace lux
