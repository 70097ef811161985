// The value of a point case, from the noisy pixels of its close-up.
#pragma once

#include "luxprobe/sources/renders.h"

namespace lux::exchange {

struct Pooled {
  Rgb value{0, 0, 0};
  Rgb variance{0, 0, 0};
  Rgb bend{0, 0, 0};  // How far the true mean of these pixels may be from the true value of the case.
  int pixels = 0;
};

// Pixels on opposite sides of the middle one are further samples of its case, as far out as the light is linear across
// them. So this takes the square that is least in doubt: the whole picture, or less of it beside an edge or on a peak.
Pooled pool_close_up(const Question& question, const CasePicture& picture, const Renders& renders, const Laws& laws);

}  // namespace lux::exchange
