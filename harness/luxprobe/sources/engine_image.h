// Another engine's image, with due allowance for what a file and a rasteriser cannot keep.
#pragma once

#include "luxprobe/budget/budgets.h"
#include "luxprobe/image/image.h"
#include "luxprobe/judge/observation.h"

namespace lux::exchange {

// The image holds nits x exposure x the conventions' scale, in the primaries and the unit that it declares. Throws if
// it leaves open which of its layers is meant.
Observation observation_of(const Question& question, const Image& image, double exposure,
                           const Conventions& conventions);

}  // namespace lux::exchange
