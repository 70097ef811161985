// Says which part of a scene's light another engine has too bright or too dark.
#pragma once

#include <string>

#include "luxprobe/render/pixel_truth.h"

namespace lux {

struct ComparedPixel {
  const PixelTruth* truth;
  Rgb observed;
  Rgb allowed;  // How far off a right engine may be.
};

// Names the light, the lobe or the emission whose strength alone accounts for the error. Empty if none does.
std::string blame_a_part(std::span<const ComparedPixel> pixels, std::span<const LightSet> sets);

}  // namespace lux
