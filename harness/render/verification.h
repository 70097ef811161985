// Any scene as a probe: a sample of its render, held to the reference.
#pragma once

#include "luxprobe/budget/budgets.h"
#include "luxprobe/image/rgb_image.h"
#include "luxprobe/probe/gpu_source.h"
#include "luxprobe/render/sample_grid.h"

namespace lux {

// `samples` are from `nits`, a render of `scene` by `source`. The frames and error maps, one pixel a sample, go to
// out_dir/verify. Throws if no light falls on any sample, since such a pass would mean nothing.
ProbeResult verify(GpuSource& source, const Scene& scene, const SampleGrid& samples, const RgbImage& nits,
                   const Path& out_dir, const Budgets& budgets = {});

}  // namespace lux
