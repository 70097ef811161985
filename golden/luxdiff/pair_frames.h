// A pair of images as the report's frames: one for each layer of each part, with the values that were compared.
#pragma once

#include "luxprobe/results/results.h"
#include "luxprobe/store/trees.h"

namespace lux {

// Beside the copies of the two images, for what is made of their layers.
inline constexpr const char* layers_folder = "layers";

struct PairFrames {
  std::vector<FrameResult> frames;  // Without the side that is missing or cannot be read.
  std::optional<WorstPixel> worst_pixel;
};

// Writes into folder/place a copy of each image, the diff image, and each layer's picture and tiles.
PairFrames write_pair_frames(const Path& folder, const Path& place, const ImageTrees& trees, const PairResult& result);

}  // namespace lux
