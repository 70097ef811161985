#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "luxprobe/compare/tolerances.h"

namespace lux::diff {

// The pixels that the boxes and the mask leave out.
class LeftOut {
 public:
  LeftOut() = default;
  // Throws if the mask has another size than the image.
  LeftOut(const ImageTolerances& tolerances, int width, int height);

  bool empty() const { return boxes_.empty() && mask_.empty(); }
  // Sets a flag to 1 or 0 for each pixel of row `y`, from `x` on.
  void flag(int x, int y, std::span<std::uint8_t> flags) const;
  bool contains(int x, int y) const;
  // Sets the errors of those pixels to 0, in row `y` from `x` on.
  void clear(int x, int y, std::span<float> errors) const;
  std::uint64_t count_kept(const PixelBox& area) const;

 private:
  std::size_t width_ = 0;
  std::vector<PixelBox> boxes_;
  std::vector<std::uint8_t> mask_;
};

}  // namespace lux::diff
