// Integrates a surface's response over an outline.
//
// The outline is cut into a fan of curved triangles, which meet at its brightest direction. Each is the image of a unit
// square, paced so that the lobe spreads evenly over it, and the square with the worst error is halved until the sum is
// good enough. No node falls outside the emitter and no weight is negative, so thin and tiny emitters lose no digits.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "luxprobe/reference/outline.h"
#include "luxprobe/reference/response.h"

namespace lux::reference {

struct Integral {
  Pair value{0, 0};
  Pair error{0, 0};  // That of the embedded 5-point Gauss rule; `value` has 11 points each way, and is far better.
};

// The outline must be above the horizon of a surface that has one.
Integral integrate(const Outline& outline, const Response& response, double relative_error);

struct Node {
  Vec3 direction;  // Unit, in world space.
  double solid_angle;
};

// The nodes of a rule that integrates this response, or any of a like shape, to about that error.
std::vector<Node> nodes(const Outline& outline, const Response& response, double relative_error);

// Gives a lattice of so many nodes, denser where the response is greater. Over shifts that are uniform in the unit
// square, the mean of its sum is the integral of any function.
using NodeScatter = std::function<std::vector<Node>(std::size_t count, const Vec2& shift)>;
NodeScatter scatter_over(const Outline& outline, const Response& response);

}  // namespace lux::reference
