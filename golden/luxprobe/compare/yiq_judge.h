#pragma once

#include "luxprobe/compare/pixel_judge.h"

namespace lux::diff {

// Adds state::color_differs to each pixel that is past pixelmatch's `threshold`, however its samples are stored. The
// run has at most block_pixels, and those whose error is 0 are passed over.
void judge_yiq(const PartPair& pair, double threshold, const Run& run, const float* errors, std::uint8_t* states);

}  // namespace lux::diff
