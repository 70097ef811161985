// An outline as curves of directions. A point's length is free, so a quadratic Bezier curve is a rational one, and
// holds a straight edge or an arc of a circle exactly. Choosing those lengths chooses how the curve is traversed.
#pragma once

#include <vector>

#include "luxprobe/reference/outline.h"
#include "luxprobe/reference/response.h"

namespace lux::reference {

struct Conic {
  Vec3 from, control, to;
  bool straight;

  Vec3 at(double t) const { return (1 - t) * (1 - t) * from + 2 * t * (1 - t) * control + t * t * to; }
  Vec3 velocity(double t) const { return 2 * (1 - t) * (control - from) + 2 * t * (to - control); }
};

// In the basis's coordinates.
std::vector<Conic> conics_of(const Outline& outline, const Basis& basis);

bool surround(const std::vector<Conic>& conics, const Vec3& direction);

// The same loop in pieces that are short, and are traversed at an even pace, under the focus's metric.
std::vector<Conic> evened_out(const std::vector<Conic>& conics, const Focus& focus);

}  // namespace lux::reference
