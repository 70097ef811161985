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
  Rgb share{1};       // Of that light, what the image took for the surface's coverage and for those in front of it.
  std::vector<TexturedPoint> in_front;
};

class SampleGrid {
 public:
  // The grid has about `cells` cells, or one for each pixel of a smaller image.
  SampleGrid(int image_width, int image_height, int cells, int seed);
  // Lays out samples that were chosen in another way. It takes no offers.
  explicit SampleGrid(std::vector<std::optional<PixelSample>> samples);

  int width() const { return size_.x; }
  int height() const { return size_.y; }
  // Top row first. A cell in which nothing takes light is empty.
  const std::vector<std::optional<PixelSample>>& cells() const { return cells_; }

  // How much the seed prefers a place in the image.
  std::uint64_t rank_of(const Vec2& place) const;
  // Whether the seed prefers no other place of its cell, of those offered so far, to this one in the image.
  bool wants(const Vec2& place) const;
  // Offers the next surface, from the front, at a place that is wanted. Of those with `lighting`, the seed picks one.
  void offer(const Vec2& place, const TexturedPoint& seen, const std::optional<Lighting>& lighting, const Rgb& share);

 private:
  // The place that a cell prefers.
  struct Choice {
    std::uint64_t rank = 0;
    std::vector<TexturedPoint> see_through;
    std::uint64_t lit_surfaces = 0;
  };

  std::size_t cell_of(const Vec2& place) const;

  int cell_side_ = 1;
  glm::ivec2 size_;
  std::uint64_t seed_ = 0;
  std::vector<std::optional<PixelSample>> cells_;
  std::vector<Choice> choices_;
};

}  // namespace lux
