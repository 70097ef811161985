// The diff image: errors as heat, over a few dim greys of the reference.
//
// Rows are painted as they stream by, before the range of the light or of the errors is known. So a pixel holds a level
// on a fixed logarithmic scale, and the palette, which is chosen last, fits the colours to the levels that were used.
#pragma once

#include <span>
#include <string>

#include "luxprobe/compare/pairing.h"

namespace lux::diff {

// Different threads may paint different pixels.
class Canvas {
 public:
  // What lies to the right of the reference or below it is marked as an infinite error.
  Canvas(const Side& reference, int width, int height);

  void paint_backdrop(int y, const std::uint8_t* reference_row);
  // Paints the pixels whose state has one of the bits in `shown`.
  void paint_states(int y, const std::uint8_t* states, const float* errors, std::uint8_t shown);
  // Paints the errors of a perceptual metric, from 0 to 1, where they are large enough to see.
  void paint_scores(int x, int y, std::span<const float> scores);

  // The PNG. `hottest` is the error that gets the brightest colour. Small regions get a frame, to be found by.
  std::string encode(float hottest, std::span<const PixelBox> regions);

 private:
  std::size_t pixels() const { return static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_); }
  std::uint8_t* row(int y) const;
  void draw_frame(const PixelBox& region, int thickness);
  int brightest_backdrop() const;

  const Side& reference_;
  int width_;
  int height_;
  PixelBuffer levels_;
};

}  // namespace lux::diff
