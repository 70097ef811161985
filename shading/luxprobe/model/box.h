#pragma once

#include <array>
#include <limits>

#include "luxprobe/model/vectors.h"

namespace lux {

// Aligned with the axes, and empty until a point is added.
struct Box {
  Vec3 low{std::numeric_limits<double>::infinity()};
  Vec3 high{-std::numeric_limits<double>::infinity()};

  void add(const Vec3& point) {
    low = min(low, point);
    high = max(high, point);
  }

  std::array<Vec3, 8> corners() const {
    std::array<Vec3, 8> corners{};
    for (unsigned i = 0; i < corners.size(); ++i) corners[i] = mix(low, high, glm::bvec3(i & 1U, i & 2U, i & 4U));
    return corners;
  }
};

}  // namespace lux
