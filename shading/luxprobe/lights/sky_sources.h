// Finds the small, bright sources of a sky, such as the sun and lamps.
#pragma once

#include <vector>

#include "luxprobe/lights/environment.h"

namespace lux {

// At most LUX_MAX_SKY_SOURCES. Their light moves from the colour of the map to its alpha.
std::vector<gpu::LuxSkySource> take_out_sources(SkyTexture& map);

}  // namespace lux
