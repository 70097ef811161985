// The cases that tell apart the ways in which an environment lights each lobe.
#pragma once

#include "luxprobe/identify/evidence.h"

namespace lux::identification {

// Only one that lists them has them.
bool has_environments(const Support& support);

// Nine harmonics show beside a sun, and a split sum at an oblique view of lamps.
Trial sky_trial(Output lobe);

}  // namespace lux::identification
