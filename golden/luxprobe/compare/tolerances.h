// How far two images may be apart. The default is not at all.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/image/image.h"

namespace lux {

enum class ToneMap { aces, hable, reinhard };

struct PixelBudget {
  double amount = 0;
  bool percent = false;  // Of the pixels that are not left out.
};

struct ImageTolerances {
  // A channel agrees within any one of these.
  std::optional<double> absolute;  // In the values' unit; codes span 0 to 1.
  std::optional<double> relative;  // Of the reference's magnitude.
  std::optional<int> ulps;         // Of the coarser sample type.

  std::optional<double> yiq;  // pixelmatch's threshold. Given with the above, a pixel must pass both.
  bool excuse_antialiasing = false;
  int shift = 0;  // Pixels, along each axis.
  std::optional<PixelBudget> max_pixels;
  bool equal_nan = false;

  // What to leave out.
  std::vector<PixelBox> ignored_boxes;
  Path mask_file;                     // Its bright, opaque pixels.
  std::vector<std::uint8_t> mask;     // Or a byte a pixel, top row first: those that are not 0.
  std::vector<std::string> channels;  // All but these names or globs, unless empty.

  // Applied to the test image first.
  double scale = 1;
  bool upside_down = false;

  // Gates on the whole image.
  std::optional<double> max_flip;
  double pixels_per_degree = 67.020643;  // A 4K screen 0.7 m wide, seen from 0.7 m.
  ToneMap tone_map = ToneMap::aces;
  std::optional<double> min_ssim;
  std::optional<double> max_rmse;
  std::optional<double> min_psnr;  // Decibels below a peak of 1.

  bool has_channel_tolerance() const { return absolute || relative || ulps; }
  // Whether the test image is changed before it is compared, so that two equal files need not agree.
  bool alters_test_image() const { return scale != 1 || upside_down; }
  // Whether the count of differing pixels is a gate: always, unless only gates on the whole image are given.
  bool counts_pixels() const;
};

// A tolerance by name, as the command line (--abs 2/255) and luxdiff.toml (abs = "2/255") both spell it.
struct ToleranceOption {
  std::string_view key;
  std::string_view value_name;  // Empty for a switch, which is "true" or "false".
  std::string_view help;
  void (*apply)(std::string_view text, ImageTolerances& tolerances);
  bool repeatable = false;
};
std::span<const ToleranceOption> tolerance_options();

struct ToleranceSetting {
  std::string key;
  std::string value;
};

// Later settings replace earlier ones, but repeatable ones add up. Throws on an unknown key or an unusable value.
ImageTolerances parse_tolerances(std::span<const ToleranceSetting> settings);

}  // namespace lux
