// Fills in what a frame should have been, from the surfaces that the GPU shaded.
#pragma once

#include "luxprobe/judge/frame.h"

namespace lux {

// The smallest stride at which the frame's reference takes no more than a few hundredths of a second.
int affordable_stride(const Frame& frame);

// Sets the frame's stride, and its reference, error estimate and scale at each pixel that is then judged.
void compute_reference(Frame& frame, int stride);

// At most so many of the judged pixels, always the same ones, spread evenly and along no row or column.
std::vector<std::size_t> sample_of(const Frame& frame, std::size_t most);

double exposure_for(const Values& reference);

}  // namespace lux
