// The picture that an emitter or an environment shows.
#pragma once

#include <cstddef>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

namespace lux {

// Linear Rec. 709, finite and not negative. It is bilinear between the centres of its texels.
struct LightImage {
  int width = 0;
  int height = 0;
  std::vector<glm::vec3> texels;  // Top row first.
  std::string file;               // Where it was read from; empty if it was made in memory.

  const glm::vec3& at(int column, int row) const {
    return texels[static_cast<std::size_t>(row) * static_cast<std::size_t>(width) + static_cast<std::size_t>(column)];
  }
};

}  // namespace lux
