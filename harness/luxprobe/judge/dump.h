// A frame as files.
#pragma once

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/judge/frame.h"
#include "luxprobe/results/results.h"

namespace lux {

RgbImage image_of(const Frame& frame, const Values& values);

// Writes the frame, its reference and its map of relative error into run_folder/folder, each as PNG and EXR. Where the
// reference is sparse, each of its values fills its block.
FrameResult dump(const Frame& frame, const Path& run_folder, const Path& folder);

// Names the pixel in the check and, if one light shines on it, the case that replays it.
void note_worst_pixel(CheckResult& check, const Frame& frame, std::size_t pixel);

}  // namespace lux
