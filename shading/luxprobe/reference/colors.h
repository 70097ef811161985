// A colour as one number.
#pragma once

#include <algorithm>

#include "luxprobe/model/vectors.h"

namespace lux::reference {

inline double brightest_channel(const Rgb& color) { return std::max({color.r, color.g, color.b}); }
inline double all_channels(const Rgb& color) { return color.r + color.g + color.b; }

// Y of linear Rec. 709.
inline constexpr Rgb luminance_weights{0.2126, 0.7152, 0.0722};

}  // namespace lux::reference
