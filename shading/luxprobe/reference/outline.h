// The outline of an emitter as one point sees it. Every emitter is convex and is bounded by straight edges and arcs of
// circles, so its outline is exact, and stays so when the horizon cuts it.
#pragma once

#include <array>
#include <cstddef>

#include "luxprobe/model/vectors.h"

namespace lux::reference {

// Positions are relative to the point that looks.
struct Edge {
  Vec3 from;
  Vec3 to;
  double sweep;  // Radians about `axis`, by the right-hand rule. Zero for a straight edge, which needs no more.
  Vec3 centre;
  Vec3 axis;  // Unit.

  bool straight() const { return sweep == 0; }
  // The point of an arc at this angle past `from`.
  Vec3 at(double angle) const;
};

Edge segment(const Vec3& from, const Vec3& to);
Edge circle(const Vec3& centre, const Vec3& axis, double radius);

// A closed loop, which turns by the right-hand rule about the direction to the emitter. Empty if nothing is seen.
class Outline {
 public:
  void add(const Edge& edge) { edges_[size_++] = edge; }
  const Edge* begin() const { return edges_.data(); }
  const Edge* end() const { return edges_.data() + size_; }
  bool empty() const { return size_ == 0; }

 private:
  std::array<Edge, 16> edges_;  // Four edges, each cut in two, and a stretch of horizon after every piece.
  std::size_t size_ = 0;
};

// Two arcs, and a straight edge from the end of each to the start of the other.
Outline joined(const Edge& first, const Edge& second);

// Whether the horizon of this unit normal surely hides none of the outline.
bool clears_horizon(const Outline& outline, const Vec3& normal);

Outline above_horizon(const Outline& outline, const Vec3& normal);

// The same, but closed by a straight edge, so that it can be cut again. The outline must span less than half a turn.
Outline cut(const Outline& outline, const Vec3& normal);

// About the sine of the outline's greatest height over the plane of this unit normal. Its sign is exact.
double highest_sine(const Outline& outline, const Vec3& normal);

// The whole sky above a unit normal.
Outline hemisphere(const Vec3& normal);

struct VectorIrradiance {
  Vec3 value;       // The integral of the unit direction over the outline's solid angle, divided by pi.
  double rounding;  // A bound on the absolute error of `value`.
};

// In closed form: by Stokes's theorem it is the integral of p x dp / |p|^2 along the outline (Lambert 1760).
VectorIrradiance vector_irradiance(const Outline& outline);

// Some unit vector square to this unit vector.
Vec3 perpendicular(const Vec3& unit);

}  // namespace lux::reference
