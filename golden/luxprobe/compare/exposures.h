// How HDR-FLIP turns light into displayable images: Andersson, Nilsson, Shirley and Akenine-Moller, "Visualizing errors
// in rendered high dynamic range images" (2021).
#pragma once

#include <vector>

#include "luxprobe/compare/tiles.h"
#include "luxprobe/image/vectorized.h"

namespace lux::diff {

// (a v^2 + b v) / (c v^2 + d v + e), for each channel. Reinhard's curve divides by a function of luminance instead.
struct ToneCurve {
  float a, b, c, d, e;
};
ToneCurve tone_curve(ToneMap tone_map);

LUX_INLINE float luminance_of(float red, float green, float blue) {
  return 0.2126F * red + 0.7152F * green + 0.0722F * blue;
}

// The factors at which to view the images: from the one that shows the reference's brightest pixel to the one that
// shows its median, about a stop apart.
std::vector<float> exposures(const WholePair& images, ToneMap tone_map);

}  // namespace lux::diff
