// An emitter's image as a function on the plane. Places are in texels, from its top left corner.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <shared_mutex>

#include "luxprobe/model/light_image.h"
#include "luxprobe/model/vectors.h"

namespace lux::reference {

struct Tile {
  Vec2 low, high;

  Vec2 size() const { return high - low; }
  // `within` runs from -1 to 1.
  Vec2 at(const Vec2& within) const { return (low + high + within * size()) / 2.0; }
};

// Legendre's polynomials of degrees 0 to 5.
inline constexpr std::size_t degrees_kept = 6;
using Legendre = std::array<double, degrees_kept>;
Legendre legendre_at(double x);

// Gauss's rule on [-1, 1], with as many points.
inline constexpr Legendre gauss_places{-0.9324695142031521, -0.6612093864662645, -0.2386191860831969,
                                       0.2386191860831969,  0.6612093864662645,  0.9324695142031521};
inline constexpr Legendre gauss_weights{0.1713244923791704, 0.3607615730481386, 0.4679139345726910,
                                        0.4679139345726910, 0.3607615730481386, 0.1713244923791704};

using Expansion = std::array<std::array<Rgb, degrees_kept>, degrees_kept>;  // By degree down, and then across.

// Any number of threads may use one at once.
class Picture {
 public:
  explicit Picture(const LightImage& image) : image_(&image) {}

  Vec2 size() const { return {image_->width, image_->height}; }
  Rgb at(const Vec2& place) const;

  struct Summary {
    Expansion moments;  // The exact integrals of the picture times each product of two polynomials.
    Rgb brightest;
  };
  Summary summary_of(const Tile& tile) const;

 private:
  struct Known {
    std::shared_mutex mutex;
    std::map<std::array<double, 4>, Summary> summaries;
  };

  const LightImage* image_;
  std::unique_ptr<Known> known_ = std::make_unique<Known>();
};

}  // namespace lux::reference
