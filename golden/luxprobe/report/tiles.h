// An image's values as the page loads them. A page that is opened from a folder may neither fetch a file nor read a
// picture's pixels, but it may run a script. So values come as scripts, each small enough to load between two frames.
#pragma once

#include <functional>
#include <span>

#include "luxprobe/image/image.h"
#include "luxprobe/image/rgb_image.h"
#include "luxprobe/results/results.h"

namespace lux {

inline constexpr int report_tile_side = 512;
inline constexpr int report_overview_side = 1024;

// The values of one picture: a lone grey channel or up to three colours, and then any others.
struct ShownValues {
  int width = 0;
  int height = 0;
  std::vector<std::string> channels;
  SampleType type = SampleType::float32;  // One that holds them all. Codes span 0 to 1.
  bool encoded = false;                   // They are on sRGB's curve, and not linear.
  std::function<void(std::size_t channel, int x, int y, std::span<double> values)> load;  // From any thread.
};

// Writes STEM.js, the overview. For a frame over report_overview_side, that holds the means of square blocks, and each
// STEM.COLUMN.ROW.js a tile of the values themselves. Returns the overview's colours.
RgbImage write_tiles(const Path& stem, const ShownValues& values, const FrameResult& frame);

}  // namespace lux
