// Finds the few triangles, of many, that may stand between a point and a light.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "luxprobe/model/box.h"
#include "luxprobe/model/occluders.h"

namespace lux::reference {

// The points p for which dot(normal, p - origin) >= least, where the origin is the point that looks.
struct HalfSpace {
  Vec3 normal;
  double least = 0;
};

// How near a point must be to the triangle's plane to lie on it.
double contact_metres(const Triangle& triangle);

class CasterIndex {
 public:
  explicit CasterIndex(const Occluders& occluders);

  // Every triangle that reaches into all the half spaces, and some that only come close. None if there are over `most`.
  std::optional<std::vector<Triangle>> within(const Vec3& origin, std::span<const HalfSpace> shaft,
                                              std::size_t most) const;

 private:
  // Node i of a complete binary tree holds a range of the triangles, and its children 2i + 1 and 2i + 2 a half each.
  struct Range {
    std::size_t node, first, count;

    Range lower() const { return {2 * node + 1, first, count / 2}; }
    Range upper() const { return {2 * node + 2, first + count / 2, count - count / 2}; }
    bool is_leaf() const { return count <= 8; }
  };

  void build(const Range& range);

  std::span<const Triangle> triangles_;
  std::vector<std::uint32_t> order_;
  std::vector<Box> boxes_;
};

}  // namespace lux::reference
