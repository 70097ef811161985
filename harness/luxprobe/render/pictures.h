// Renders as pictures to look at.
#pragma once

#include <span>

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/sheet/drawing.h"

namespace lux {

// sRGB of nits x `exposure`, exactly so up to 0.8 in every channel. Brighter colours ease into white, keeping their
// hue.
Drawing picture_of(const RgbImage& nits, double exposure);

// Greys the pixels that show nothing, so that a surface in the dark still has an outline.
void paint_backdrop(Drawing& drawing, const std::vector<bool>& covered);

// False colour on a logarithmic scale, above a legend that makes the picture a little taller. `lux` is negative where
// there is no surface to light.
Drawing illuminance_map(std::span<const float> lux, int width, int height);

}  // namespace lux
