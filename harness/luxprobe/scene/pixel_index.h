#pragma once

#include <cstddef>

namespace lux {

// Where pixel (x, y) lies in an image that is stored top row first.
constexpr std::size_t pixel_index(int x, int y, int width) {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
}

}  // namespace lux
