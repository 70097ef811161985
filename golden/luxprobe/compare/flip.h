#pragma once

#include "luxprobe/compare/comparison.h"
#include "luxprobe/compare/diff_picture.h"
#include "luxprobe/compare/tiles.h"

namespace lux::diff {

// LDR-FLIP if both images hold codes, else HDR-FLIP, over the pixels that are not left out. `canvas` may be null.
FlipScore measure_flip(const WholePair& images, const ImageTolerances& tolerances, Canvas* canvas);

}  // namespace lux::diff
