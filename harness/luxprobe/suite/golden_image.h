// What a golden image stores of a frame, and when a frame matches one.
#pragma once

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/results/results.h"

namespace lux {

RgbImage read_rgb(const Path& file);

// Pixels with a channel that is NaN or infinite; and those with one that is that, or negative.
int count_not_finite(const RgbImage& image);
int count_impossible(const RgbImage& image);

// Of a frame on knife edges it keeps only which cases are negative or not finite.
void write_golden(const Path& file, RgbImage image, const FrameResult& frame);

struct Golden {
  RgbImage image;
  bool of_release = false;         // Written by release 0.1.0.
  bool of_another_driver = false;  // Than the one that rendered the frame.
};

// The check "golden NAME", whose measurement is a count of pixels. The frame's files are in `out_dir`.
CheckResult compare_with_golden(const Golden& golden, const FrameResult& frame, const Path& out_dir);

}  // namespace lux
