// Faults of the way from an engine's lighting to its file, as opposed to faults of the lighting.
#pragma once

#include <string>

#include "luxprobe/judge/frame.h"

namespace lux::exchange {

// Names a flip, an offset, a clip or a tone curve that accounts for `stored` differing from reference x gain, in the
// pixels that count. Empty if none does.
std::string explain_image(const Frame& frame, const Values& stored, const std::vector<bool>& counts, double gain);

}  // namespace lux::exchange
