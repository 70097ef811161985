// Another engine's image, read with due allowance for what a file and a rasteriser cannot keep.
#pragma once

#include "luxprobe/budget/budgets.h"
#include "luxprobe/image/image.h"
#include "luxprobe/judge/frame.h"

namespace lux::exchange {

// A stored value stands for a range of true ones, by its rounding, its clipping and the sub-pixel drift of its sample.
// Where that range reaches the reference, `rendered` takes its value, so a probe's checks need no other limits.
// Throws if the ranges are so wide that anything would pass. The image holds nits x exposure x the conventions' scale.
void take_engine_image(Frame& frame, const Image& image, double exposure, const Conventions& conventions);

}  // namespace lux::exchange
