// A seeded sample of a render's lit pixels: one from each cell of a coarse grid, so that it also makes a small picture.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "luxprobe/scene/hit.h"

namespace lux {

struct PixelSample {
  glm::ivec2 pixel{0, 0};  // In the finished image.
  TexturedPoint seen;
  Lighting lighting;  // As it went into the image, with the material's colours applied.
};

class SampleGrid {
 public:
  // The grid has about `cells` cells, or one for each pixel of a smaller image.
  SampleGrid(int image_width, int image_height, int cells, int seed);

  int width() const { return size_.x; }
  int height() const { return size_.y; }
  // Top row first. A cell in which nothing takes light is empty.
  const std::vector<std::optional<PixelSample>>& cells() const { return cells_; }

  // Where to store a sample at this place in the image, or null if its cell holds one that the seed prefers. The order
  // in which places are offered has no effect on the outcome.
  PixelSample* offer(const Vec2& place);

 private:
  int cell_side_;
  glm::ivec2 size_;
  std::uint64_t seed_;
  std::vector<std::optional<PixelSample>> cells_;
  std::vector<std::uint64_t> ranks_;
};

}  // namespace lux
