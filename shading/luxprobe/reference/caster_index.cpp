#include "luxprobe/reference/caster_index.h"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <numeric>

namespace lux::reference {

double contact_metres(const Triangle& triangle) {
  const Vec3 farthest = max(abs(triangle[0]), max(abs(triangle[1]), abs(triangle[2])));
  return contact_share * std::max({farthest.x, farthest.y, farthest.z});
}

CasterIndex::CasterIndex(const Occluders& occluders) : triangles_(occluders.triangles), order_(triangles_.size()) {
  std::iota(order_.begin(), order_.end(), 0U);
  build({0, 0, order_.size()});
}

void CasterIndex::build(const Range& range) {
  const auto members = std::span(order_).subspan(range.first, range.count);
  Box box;
  for (const std::uint32_t index : members) {
    for (const Vec3& corner : triangles_[index]) box.add(corner);
  }
  if (boxes_.size() <= range.node) boxes_.resize(2 * range.node + 1);
  boxes_[range.node] = box;
  if (range.is_leaf()) return;

  const Vec3 size = box.high - box.low;
  const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
  std::ranges::nth_element(members, members.begin() + std::ssize(members) / 2, {}, [&](std::uint32_t index) {
    const auto& [a, b, c] = triangles_[index];
    return a[axis] + b[axis] + c[axis];
  });
  build(range.lower());
  build(range.upper());
}

std::optional<std::vector<Triangle>> CasterIndex::within(const Vec3& origin, std::span<const HalfSpace> shaft,
                                                         std::size_t most) const {
  const auto holds = [&](const HalfSpace& side, const Vec3& point) {
    const Vec3 offset = point - origin;
    return dot(side.normal, offset) + 1e-14 * dot(abs(side.normal), abs(offset)) >= side.least;
  };
  const auto meets_box = [&](const Box& box) {
    return std::ranges::all_of(shaft, [&](const HalfSpace& side) {
      return holds(side, mix(box.low, box.high, greaterThan(side.normal, Vec3(0))));
    });
  };
  const auto meets_triangle = [&](const Triangle& triangle) {
    return std::ranges::all_of(shaft, [&](const HalfSpace& side) {
      return holds(side, triangle[0]) || holds(side, triangle[1]) || holds(side, triangle[2]);
    });
  };

  std::vector<Triangle> found;
  std::vector<Range> waiting{{0, 0, order_.size()}};
  while (!waiting.empty()) {
    const Range range = waiting.back();
    waiting.pop_back();
    if (range.count == 0 || !meets_box(boxes_[range.node])) continue;
    if (!range.is_leaf()) {
      waiting.insert(waiting.end(), {range.lower(), range.upper()});
      continue;
    }
    for (const std::uint32_t index : std::span(order_).subspan(range.first, range.count)) {
      if (meets_triangle(triangles_[index])) found.push_back(triangles_[index]);
    }
    if (found.size() > most) return std::nullopt;
  }
  return found;
}

}  // namespace lux::reference
