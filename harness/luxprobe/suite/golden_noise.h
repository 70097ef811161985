// When a noisy frame matches its golden, which was rendered with other seeds.
#pragma once

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/results/results.h"

namespace lux {

// The check "golden NAME", whose measurement is a bias. The two images are of one size.
CheckResult compare_noisy_with_golden(const RgbImage& golden, const RgbImage& rendered, const FrameResult& frame,
                                      const Path& out_dir);

}  // namespace lux
