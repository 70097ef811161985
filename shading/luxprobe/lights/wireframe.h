// Line segments that show a light to a person, as an editor's gizmo does.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "luxprobe/model/vectors.h"

namespace lux {

// In the light's own axes: X is its right, and it shines along -Z.
struct Wireframe {
  using Segment = std::array<Vec3, 2>;
  std::vector<Segment> segments;

  void line(const Vec3& from, const Vec3& to) { segments.push_back({from, to}); }

  // Starts at `centre + first`, and turns toward `centre + second`.
  void arc(const Vec3& centre, const Vec3& first, const Vec3& second, double turns = 1) {
    constexpr int steps = 48;
    const auto at = [&](int step) {
      const double angle = 2 * pi * turns * step / steps;
      return centre + first * std::cos(angle) + second * std::sin(angle);
    };
    for (int step = 0; step < steps; ++step) line(at(step), at(step + 1));
  }
};

}  // namespace lux
