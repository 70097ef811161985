#pragma once

#include <vector>

namespace lux {

// Linear light: red, green and blue interleaved, top row first.
struct RgbImage {
  int width = 0;
  int height = 0;
  std::vector<float> values;
};

}  // namespace lux
