// From one set of red, green and blue to another.
#pragma once

#include <array>
#include <string_view>

#include "luxprobe/image/image.h"

namespace lux {

inline constexpr Chromaticities cie_xyz{1.0 / 3, 1.0 / 3, 1, 0, 0, 1, 0, 0};

using ColorMatrix = std::array<std::array<double, 3>, 3>;  // Rows.

std::array<double, 3> transformed(const ColorMatrix& matrix, const std::array<double, 3>& color);

// Writers round chromaticities in their own ways, to as few as three digits.
bool same_primaries(const Chromaticities& a, const Chromaticities& b);

// To CIE XYZ, where white has Y = 1. Throws if the primaries span no colour space.
ColorMatrix to_xyz_matrix(const Chromaticities& primaries);

// To Rec. 709. Another white, such as that of ACES, is adapted to D65 by the Bradford transform, as OpenColorIO and
// engines do, so that grey stays grey. CIE XYZ itself has no white of its own, and is not adapted.
ColorMatrix to_rec709_matrix(const Chromaticities& primaries);

// Takes in an ID of the ASWF's Color Interop Forum, such as "lin_ap1_scene". A linear space that it lists becomes its
// chromaticities; any other, or one that contradicts those of `tags`, becomes a space that is known only by name.
void apply_interop_id(std::string_view id, ColorTags& tags);

}  // namespace lux
