// A frame as files.
#pragma once

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/judge/frame.h"
#include "luxprobe/results/results.h"

namespace lux {

RgbImage image_of(const Frame& frame, const Values& values);

// Writes the frame, its reference and its map of relative error into run_folder/folder, each as PNG and EXR, and its
// scale as EXR. Where the reference is sparse, each of its values fills its block. Without an
// exposure, the brightest true value is just below white.
FrameResult dump(const Frame& frame, const Path& run_folder, const Path& folder, std::optional<double> exposure = {});

// Tells goldens what rounding decides in a frame that was dumped as `result`. Of point cases that is every value. Of a
// scene it is only the pixels of outlines.h, whose golden scale becomes infinite.
void dump_knife_edges(const Frame& frame, const Path& run_folder, const Path& folder, FrameResult& result);

}  // namespace lux
