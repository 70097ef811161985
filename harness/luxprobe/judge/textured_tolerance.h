// The limits under an emitter with an image, summed over a frame. Engines blur the image by one lookup; even with the
// true centre and spread, that misses by 14% in diffuse light and by 19% on a metal.
#pragma once

#include "luxprobe/judge/tolerance.h"

namespace lux::tolerance {

inline constexpr Tolerance textured_diffuse{
    .relative = 0.028,
    .basis = "a fifth of the 14% by which one ideal lookup of the image misses, summed over the frame"};

inline constexpr Tolerance textured_specular{
    .relative = 0.063,
    .basis = "a third of the 19% by which one ideal lookup of the image misses, summed over the frame"};

}  // namespace lux::tolerance
