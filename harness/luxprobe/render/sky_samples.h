// The pixels of an engine's background that are held to the environment behind them.
#pragma once

#include "luxprobe/render/engine_samples.h"

namespace lux {

// From each square of `side` pixels, the one that is furthest from the map. Empty if the scene has no environment.
std::vector<EngineSample> sample_sky(const Scene& scene, const EnginePicture& picture, int side);

}  // namespace lux
