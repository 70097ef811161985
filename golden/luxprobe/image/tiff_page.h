// What the tags of one image in a TIFF say (Adobe, "TIFF Revision 6.0", and its technical notes).
#pragma once

#include <vector>

#include "luxprobe/image/decoder.h"
#include "luxprobe/image/tiff_file.h"

namespace lux {

// How the samples are stored. A block is a strip or a tile.
struct TiffStorage {
  std::uint64_t directory = 0;
  std::size_t block_width = 0;
  std::size_t block_height = 0;
  bool tiled = false;
  std::size_t planes = 1;
  std::size_t samples = 1;  // A pixel, in each plane.
  unsigned bits = 1;        // A sample.
  bool is_signed = false;

  std::size_t block_row_bytes() const { return (block_width * samples * bits + 7) / 8; }
};

// Where one of our channels comes from.
struct TiffChannel {
  std::optional<std::size_t> sample;  // Which of a pixel's. None for the alpha of an opaque image.
  std::vector<std::uint16_t> codes;   // The code for each stored value, if it is not that value.
};

struct TiffPart {
  ImageLayout layout;
  Orientation orientation = Orientation::top_left;
  TiffStorage storage;
  std::vector<TiffChannel> channels;  // One for each of the layout's.
};

// The colour and alpha of the image at `directory`, and a second part if it has samples besides those.
std::vector<TiffPart> read_tiff_page(TiffFile& file, std::uint64_t directory);

}  // namespace lux
