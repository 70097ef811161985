// Any scene as a probe: a sample of its render, held to the reference.
#pragma once

#include "luxprobe/budget/budgets.h"
#include "luxprobe/render/dropped_lights.h"
#include "luxprobe/render/rendering.h"
#include "luxprobe/sources/gpu_source.h"

namespace lux {

// Of the result, and of the folder that holds its frames.
inline constexpr std::string_view verification_name = "verify";

// `samples` are from `rendering`, which `source` made of `staged`. The frames and error maps, one pixel a sample, go to
// out_dir/verify. The one illustration is out_dir/render.png with the wrong samples marked, and lacks its exposure.
// Throws if no sample reflects any light, since such a pass would mean nothing.
ProbeResult verify(GpuSource& source, const StagedScene& staged, const DroppedLights& dropped,
                   const SampleGrid& samples, const Rendering& rendering, const Path& out_dir,
                   const Budgets& budgets = {});

}  // namespace lux
