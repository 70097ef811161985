// Reasons, found among its neighbours, to excuse a pixel that differs. Both need the whole images.
#pragma once

#include <span>

#include "luxprobe/compare/pixel_judge.h"

namespace lux::diff {

// Each changes the states of row `y` that it excuses to state::excused. Neither excuses NaN, and no
// infinite error passes for anti-aliasing.
void excuse_antialiasing(const PartPair& pair, const RowPair& rows, int y, const float* errors,
                         std::span<std::uint8_t> states);
void excuse_shifts(const PartPair& pair, const PixelJudge& judge, const RowPair& rows, int y, int radius,
                   std::span<std::uint8_t> states);

}  // namespace lux::diff
