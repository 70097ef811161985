#include "luxprobe/render/sample_grid.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lux {
namespace {

// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31U);
}

}  // namespace

SampleGrid::SampleGrid(int image_width, int image_height, int cells, int seed)
    : cell_side_(static_cast<int>(std::ceil(std::sqrt(static_cast<double>(image_width) * image_height / cells)))),
      size_((glm::ivec2(image_width, image_height) + cell_side_ - 1) / cell_side_),
      seed_(scrambled(static_cast<std::uint64_t>(seed))),
      cells_(pixel_index(0, size_.y, size_.x)),
      ranks_(cells_.size()) {}

PixelSample* SampleGrid::offer(const Vec2& place) {
  const glm::ivec2 pixel(place);
  const std::size_t cell = pixel_index(pixel.x / cell_side_, pixel.y / cell_side_, size_.x);
  const std::uint64_t rank = scrambled(seed_ ^ std::bit_cast<std::uint64_t>(glm::vec2(place)));
  if (cells_[cell] && rank < ranks_[cell]) return nullptr;
  ranks_[cell] = rank;
  return &cells_[cell].emplace(PixelSample{.pixel = pixel});
}

}  // namespace lux
