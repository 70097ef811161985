#pragma once

#include "luxprobe/compare/tiles.h"

namespace lux::diff {

inline constexpr int ssim_window = 11;

// The mean over the windows that lie wholly inside the image and are not centred on a pixel that is left out; nothing
// if there is no such window.
std::optional<double> measure_ssim(const WholePair& images);

}  // namespace lux::diff
