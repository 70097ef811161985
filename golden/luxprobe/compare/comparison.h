// Whether two images agree, and if not, where and probably why.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "luxprobe/compare/tolerances.h"
#include "luxprobe/image/rgb_image.h"

namespace lux {

// Coordinates count from the top left stored pixel.
struct DifferingPixel {
  int x = 0;
  int y = 0;
  double error = 0;  // The largest of its channels'; infinite for NaN.
  std::vector<std::string> channels;
  std::vector<double> reference;  // As compared: codes span 0 to 1, and the test's are scaled.
  std::vector<double> test;
  double full_scale = 1;  // 255 or 65535 if the values are codes.
};

struct FlipScore {
  double mean = 0;
  double weighted_median = 0;
  double max = 0;
};

inline constexpr const char* pixel_count_gate = "differing pixels";

// One limit that the tolerances set.
struct ImageGate {
  std::string name;  // pixel_count_gate, "mean FLIP", "SSIM", "RMSE", "PSNR"
  double measured = 0;
  double limit = 0;
  bool is_floor = false;

  bool holds() const { return is_floor ? measured >= limit : measured <= limit; }
};

struct ImageComparison {
  // What no tolerance excuses: sizes, windows, channels, parts, colour tags and NaN. If the layouts mismatch, nothing
  // is measured: every pixel counts as differing, by an infinite error.
  std::vector<std::string> mismatches;
  std::vector<ImageGate> gates;
  bool in_linear_light = false;  // Codes were compared with floats.

  std::uint64_t pixels = 0;  // Not counting those left out.
  std::uint64_t differing_pixels = 0;
  std::uint64_t excused_pixels = 0;  // They differ, but are left out, anti-aliased or shifted.
  std::uint64_t nan_pixels = 0;
  double max_error = 0;
  double rmse = 0;
  std::optional<FlipScore> flip;  // Of the worst part.
  std::optional<double> ssim;

  // These describe the part with the worst pixel.
  std::string part;
  int width = 0;
  int height = 0;
  std::optional<DifferingPixel> worst_pixel;
  std::vector<PixelBox> regions;  // Largest first.
  std::string likely_cause;       // Empty unless the difference has a simple form.
  std::string diff_png;           // If it was asked for, the verdict is "different", and the channels line up.

  bool same() const;
  double psnr() const;
};

enum class DiffPicture { skip, draw };

// Throws if it cannot judge: a file is unreadable, or the tolerances leave nothing to compare. /dev/null stands for an
// image that is absent, which is a mismatch.
ImageComparison compare_files(const Path& reference, const Path& test, const ImageTolerances& tolerances = {},
                              DiffPicture picture = DiffPicture::skip);
ImageComparison compare_images(const RgbImage& reference, const RgbImage& test, const ImageTolerances& tolerances = {},
                               DiffPicture picture = DiffPicture::skip);

// Why the verdict is what it is, in one line: "12 of 65536 pixels differ (0.018%), limit 0".
std::string summarize(const ImageComparison& comparison);

// The rest, a fact a line: the worst pixel, the regions, the errors, the likely cause.
std::vector<std::string> explain(const ImageComparison& comparison);

// Whether `file` is a diff image that this library drew, and so may be removed.
bool is_diff_picture(const Path& file);

}  // namespace lux
