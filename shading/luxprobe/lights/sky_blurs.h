// An environment under each of the blurs that luxprobe/environment/taps.glsl defines.
#pragma once

#include <vector>

#include "luxprobe/lights/environment.h"

namespace lux {

struct SkyBlurs {
  std::vector<SkyTexture> levels;  // From the widest. The last is about as wide as the sharp map's texels.
  SkyTexture diffuse;              // Irradiance over pi.
};

// The image itself, or a smaller one of the same energy if it has more rows than this.
SkyTexture sharp_map(const LightImage& image, int most_rows = 1024);

SkyBlurs blurs_of(const SkyTexture& sharp);

}  // namespace lux
