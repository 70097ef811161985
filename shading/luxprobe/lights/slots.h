// Which lights to shade when a renderer has room for only so many.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "luxprobe/model/light.h"

namespace lux {

inline constexpr std::size_t default_slots = 16;

// Where light matters: a ball around what is seen, or the eye alone.
struct ViewBounds {
  Vec3 centre{0, 0, 0};
  double radius = 0;
};

struct SlotAssignment {
  std::vector<std::size_t> kept;     // Indices into the lights, in their given order.
  std::vector<std::size_t> dropped;  // The same; its size is the number to report.
};

// What a placed light can add to the view, in lux: its power, spread over the distance to its nearest point but never
// over less than the view or its own area, if its range reaches the view. Every kind of light is on this one scale.
double contribution(const Light& light, const ViewBounds& view);

// Keeps the `slots` placed lights that contribute most, and every light that has no position, which takes no slot.
// Lights out of range come last, in the order that they would have without one; of two equals, the earlier wins.
SlotAssignment assign_slots(std::span<const Light> lights, const ViewBounds& view, std::size_t slots = default_slots);

}  // namespace lux
