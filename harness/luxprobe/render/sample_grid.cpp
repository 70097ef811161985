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
      choices_(cells_.size()) {}

SampleGrid::SampleGrid(std::vector<std::optional<PixelSample>> samples)
    : size_(static_cast<int>(std::ceil(std::sqrt(samples.size())))), cells_(std::move(samples)) {
  cells_.resize(pixel_index(0, size_.y, size_.x));
}

bool SampleGrid::wants(const Vec2& place) const { return rank_of(place) >= choices_[cell_of(place)].rank; }

void SampleGrid::offer(const Vec2& place, const TexturedPoint& seen, const std::optional<Lighting>& lighting,
                       const Rgb& share) {
  Choice& choice = choices_[cell_of(place)];
  if (choice.rank != rank_of(place)) choice = {rank_of(place)};
  if (lighting) {
    // Reservoir sampling: the nth takes the place of the rest one time in n.
    ++choice.lit_surfaces;
    if (scrambled(choice.rank + choice.lit_surfaces) % choice.lit_surfaces == 0) {
      cells_[cell_of(place)] = PixelSample{place, seen, *lighting, share, choice.see_through};
    }
  }
  if (seen.is_see_through()) choice.see_through.push_back(seen);
}

std::size_t SampleGrid::cell_of(const Vec2& place) const {
  const glm::ivec2 cell = glm::ivec2(place) / cell_side_;
  return pixel_index(cell.x, cell.y, size_.x);
}

std::uint64_t SampleGrid::rank_of(const Vec2& place) const {
  return scrambled(seed_ ^ std::bit_cast<std::uint64_t>(glm::vec2(place)));
}

}  // namespace lux
