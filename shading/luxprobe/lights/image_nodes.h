// For this library's own sources only.
#pragma once

#include <cstddef>
#include <vector>

#include "luxprobe/lights/image_sums.h"
#include "luxprobe/lights/luminaire_packing.h"

namespace lux {

// A quadrature rule for the image.
std::vector<gpu::LuxImageNode> nodes_of(const LightImage& image, Aperture aperture, std::size_t count);

}  // namespace lux
