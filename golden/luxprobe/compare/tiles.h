// Cuts two images into tiles of planar floats that fit the cache, each with a margin for the filters of a metric.
#pragma once

#include <functional>
#include <vector>

#include "luxprobe/compare/left_out.h"
#include "luxprobe/compare/pairing.h"

namespace lux::diff {

inline constexpr int tile_width = 192;
inline constexpr int tile_height = 64;

// Two whole images in memory.
struct WholePair {
  const PartPair& pair;
  RowPair rows;
  const LeftOut& left_out;
};

// Margins repeat the edge of the image. Pixels that are left out have the reference's colour in both images.
struct Tile {
  PixelBox box;            // Without the margin.
  std::size_t stride = 0;  // Covers the width, padded for convolve(), and both margins; and is padded itself.
  std::size_t plane_size = 0;
  std::vector<float> values;

  // Image 0 is the reference and 1 the test. The plane starts at the margin's top left.
  float* plane(std::size_t image, std::size_t channel) { return &values[(3 * image + channel) * plane_size]; }
  bool images_are_equal() const;
};

class Tiles {
 public:
  Tiles(const WholePair& images, int margin, bool as_light);

  // A band is a row of tiles. Different threads may visit different bands.
  std::size_t bands() const;
  void visit_band(std::size_t band, const std::function<void(Tile&)>& visit) const;

 private:
  void load_row(Tile& tile, int row) const;

  const WholePair& images_;
  int margin_;
  ReadColors reference_;
  ReadColors test_;
};

}  // namespace lux::diff
