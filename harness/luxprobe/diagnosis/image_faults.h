// Faults of the way from an engine's lighting to its file, as opposed to faults of the lighting.
#pragma once

#include <string>

#include "luxprobe/judge/frame.h"

namespace lux::diagnosis {

// Names a flip, an offset, a clip or a tone curve that accounts for an engine's image differing from the truth. Empty
// if none does, or if the frame is no such image.
std::string explain_image(const Frame& frame);

}  // namespace lux::diagnosis
