#include "luxprobe/reference/conic.h"

#include <algorithm>
#include <cmath>

namespace lux::reference {
namespace {

Conic straight(const Vec3& from, const Vec3& to) { return {from, 0.5 * (from + to), to, true}; }

// Gives both ends unit length under the focus, which leaves the curve as it is and evens its pace, and halves it until
// it is nearly a short arc. The limits only choose where the cubature starts; its error does not rest on them.
void even_out(Conic conic, const Focus& focus, int depth, std::vector<Conic>& pieces) {
  const double from = focus.length(conic.from);
  const double to = focus.length(conic.to);
  conic.from /= from;
  conic.to /= to;
  conic.control = conic.straight ? 0.5 * (conic.from + conic.to) : conic.control / std::sqrt(from * to);

  // Each half of the control polygon spans at most 40 degrees, and the control point's weight is near 1.
  constexpr double least_cosine = 0.766;
  const double weight = focus.length(conic.control);
  const double cosine = std::min(focus.product(conic.from, conic.control), focus.product(conic.to, conic.control));
  // Nor may the true angle race at one end, where the lobe's tail would go unseen.
  const Vec3 lengths(length(conic.from), length(conic.at(0.5)), length(conic.to));
  const bool lopsided = std::max({lengths.x, lengths.y, lengths.z}) > 8 * std::min({lengths.x, lengths.y, lengths.z}) ||
                        dot(conic.from, conic.to) < -0.2 * lengths.x * lengths.z;
  const bool uneven = cosine < least_cosine * weight || weight < 0.6 || weight > 1.3 || lopsided;
  if (!uneven || depth == 0) {
    pieces.push_back(conic);
    return;
  }
  const Vec3 middle = conic.at(0.5);
  even_out({conic.from, 0.5 * (conic.from + conic.control), middle, conic.straight}, focus, depth - 1, pieces);
  even_out({middle, 0.5 * (conic.control + conic.to), conic.to, conic.straight}, focus, depth - 1, pieces);
}

}  // namespace

std::vector<Conic> conics_of(const Outline& outline, const Basis& basis) {
  std::vector<Conic> conics;
  conics.reserve(12);
  for (const Edge& edge : outline) {
    Vec3 from = basis.to_local(edge.from);
    if (edge.straight()) {
      conics.push_back(straight(from, basis.to_local(edge.to)));
      continue;
    }
    // At most a quarter turn a piece. An arc about the eye itself, such as the horizon, looks straight.
    const int count = static_cast<int>(std::ceil(std::abs(edge.sweep) / (pi / 2)));
    const double step = edge.sweep / count;
    for (int i = 1; i <= count; ++i) {
      const Vec3 to = basis.to_local(i == count ? edge.to : edge.at(i * step));
      const Vec3 control = edge.at((i - 0.5) * step) - (1 - std::cos(step / 2)) * edge.centre;
      conics.push_back(edge.centre == Vec3(0) ? straight(from, to) : Conic{from, basis.to_local(control), to, false});
      from = to;
    }
  }
  return conics;
}

bool surround(const std::vector<Conic>& conics, const Vec3& direction) {
  // A convex loop turns one way about what it surrounds. Along a conic that turn is a quadratic in Bernstein form.
  return std::ranges::all_of(conics, [&](const Conic& conic) {
    const auto turn = [&](const Vec3& a, const Vec3& b) { return dot(direction, cross(a, b)); };
    const double rounding = 1e-15 * length(conic.from) * length(conic.to);
    const double first = turn(conic.from, conic.control) + rounding;
    const double last = turn(conic.control, conic.to) + rounding;
    return first >= 0 && last >= 0 && turn(conic.from, conic.to) / 2 >= -std::sqrt(first * last) - rounding;
  });
}

std::vector<Conic> evened_out(const std::vector<Conic>& conics, const Focus& focus) {
  constexpr int deepest = 40;  // A piece is then 1e-12 of its edge.
  std::vector<Conic> pieces;
  pieces.reserve(24);
  for (const Conic& conic : conics) even_out(conic, focus, deepest, pieces);
  return pieces;
}

}  // namespace lux::reference
