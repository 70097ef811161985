#include "luxprobe/reference/outline.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lux::reference {
namespace {

constexpr double full_turn = 2 * pi;

// The height of an arc's circle over the horizon is middle + ahead cos(angle) + aside sin(angle).
struct Heights {
  double middle, ahead, aside;

  Heights(const Edge& arc, const Vec3& normal)
      : middle(dot(arc.centre, normal)),
        ahead(dot(arc.from - arc.centre, normal)),
        aside(dot(cross(arc.axis, arc.from - arc.centre), normal)) {}
  double swing() const { return std::sqrt(ahead * ahead + aside * aside); }
};

void keep_segment_above(const Edge& edge, const Vec3& normal, Outline& kept) {
  const double from = dot(edge.from, normal);
  const double to = dot(edge.to, normal);
  if (from <= 0 && to <= 0) return;
  const auto crossing = [&] { return edge.from + (edge.to - edge.from) * (from / (from - to)); };
  kept.add(segment(from > 0 ? edge.from : crossing(), to > 0 ? edge.to : crossing()));
}

void keep_arc_above(const Edge& arc, const Vec3& normal, Outline& kept) {
  const Heights heights(arc, normal);
  const double swing = heights.swing();
  if (heights.middle <= -swing) return;
  if (heights.middle >= swing) {
    kept.add(arc);
    return;
  }
  const double summit = std::atan2(heights.aside, heights.ahead);
  const double half = std::acos(-heights.middle / swing);
  if (arc.sweep == full_turn) {
    kept.add({arc.at(summit - half), arc.at(summit + half), 2 * half, arc.centre, arc.axis});
    return;
  }
  for (const double top : {summit, summit + full_turn}) {
    const double rise = std::max(top - half, 0.0);
    const double set = std::min(top + half, arc.sweep);
    if (rise >= set) continue;
    kept.add({rise == 0 ? arc.from : arc.at(rise), set == arc.sweep ? arc.to : arc.at(set), set - rise, arc.centre,
              arc.axis});
  }
}

Edge along_horizon(const Vec3& from, const Vec3& to, const Vec3& normal) {
  // A convex emitter covers at most half the horizon. Rounding may turn that half backward, or reverse a short step.
  const double angle = std::atan2(dot(cross(from, to - from), normal), dot(from, to));
  return {normalize(from), normalize(to), angle < -pi / 2 ? angle + full_turn : angle, Vec3(0), normal};
}

Outline clipped(const Outline& outline, const Vec3& normal, const auto& closing_edge) {
  Outline kept;
  for (const Edge& edge : outline) (edge.straight() ? keep_segment_above : keep_arc_above)(edge, normal, kept);

  Outline closed;
  for (const Edge& edge : kept) {
    const Edge& next = &edge + 1 == kept.end() ? *kept.begin() : *(&edge + 1);
    closed.add(edge);
    if (edge.to != next.from) closed.add(closing_edge(edge.to, next.from));
  }
  return closed;
}

Vec3 along_segment(const Edge& edge) {
  const Vec3 wedge = cross(edge.from, edge.to - edge.from);
  const double sine = length(wedge);
  return sine > 0 ? wedge * (std::atan2(sine, dot(edge.from, edge.to)) / sine) : Vec3(0);
}

// With t measured from the circle's farthest point, |p|^2 = a + b cos t, and p x dp is linear in cos t and sin t.
// That leaves the integrals of 1, cos t and sin t over a + b cos t. The first is (t - 2 lag) / sqrt(a^2 - b^2), with
// lag = atan(k sin t / (1 + k cos t)), which unlike the textbook's form has no jump at half a turn.
Vec3 along_arc(const Edge& arc) {
  const Vec3 start = arc.from - arc.centre;
  const Vec3 end = arc.to - arc.centre;
  const double radius = length(start);
  const double height = dot(arc.centre, arc.axis);
  const Vec3 sideways = arc.centre - height * arc.axis;
  const double offset = length(sideways);
  const double a = height * height + offset * offset + radius * radius;
  const double b = 2 * offset * radius;
  if (offset <= 1e-10 * std::sqrt(a)) {  // Seen along its axis, where the farthest point is anywhere.
    return (radius * radius * arc.sweep * arc.axis + cross(arc.centre, end - start)) / a;
  }

  const Vec3 outward = normalize(cross(arc.axis, cross(sideways, arc.axis)));
  const Vec3 across = cross(arc.axis, outward);
  const double nearest_squared = height * height + (offset - radius) * (offset - radius);
  const double root = std::sqrt(nearest_squared * (a + b));  // Of a^2 - b^2, which cancels near the rim.
  const double k = b / (a + root);
  double lag = 0;
  double of_sine = 0;
  if (arc.sweep != full_turn) {
    const auto lag_at = [&](const Vec3& p) { return std::atan2(k * dot(p, across), radius + k * dot(p, outward)); };
    lag = lag_at(end) - lag_at(start);
    const double from_squared = dot(arc.from, arc.from);
    const double growth = 2 * offset * dot(end - start, outward) / from_squared;
    of_sine = -(growth > -0.5 ? std::log1p(growth) : std::log(dot(arc.to, arc.to) / from_squared)) / b;
  }
  const double of_one = (arc.sweep - 2 * lag) / root;
  const double of_cosine = (2 * a * lag / b - k * arc.sweep) / root;
  return radius *
         ((radius * of_one + offset * of_cosine) * arc.axis - height * (of_cosine * outward + of_sine * across));
}

}  // namespace

Vec3 Edge::at(double angle) const {
  const Vec3 spoke = from - centre;
  return centre + std::cos(angle) * spoke + std::sin(angle) * cross(axis, spoke);
}

Edge segment(const Vec3& from, const Vec3& to) { return {from, to, 0, Vec3(0), Vec3(0)}; }

Edge circle(const Vec3& centre, const Vec3& axis, double radius) {
  const Vec3 start = centre + radius * perpendicular(axis);
  return {start, start, full_turn, centre, axis};
}

Outline joined(const Edge& first, const Edge& second) {
  Outline outline;
  outline.add(first);
  outline.add(segment(first.to, second.from));
  outline.add(second);
  outline.add(segment(second.to, first.from));
  return outline;
}

bool clears_horizon(const Outline& outline, const Vec3& normal) {
  return std::ranges::all_of(outline, [&](const Edge& edge) {
    if (edge.straight()) return dot(edge.from, normal) > 0 && dot(edge.to, normal) > 0;
    const Heights heights(edge, normal);
    return heights.middle > heights.swing();
  });
}

Outline above_horizon(const Outline& outline, const Vec3& normal) {
  return clipped(outline, normal, [&](const Vec3& from, const Vec3& to) { return along_horizon(from, to, normal); });
}

Outline cut(const Outline& outline, const Vec3& normal) { return clipped(outline, normal, segment); }

double highest_sine(const Outline& outline, const Vec3& normal) {
  double highest = -1;
  for (const Edge& edge : outline) {
    const double nearness = 1 / length(edge.from);
    highest = std::max(highest, dot(edge.from, normal) * nearness);
    if (edge.straight()) continue;
    const Heights heights(edge, normal);
    const double summit = std::atan2(heights.aside, heights.ahead);
    if ((summit < 0 ? summit + full_turn : summit) <= edge.sweep) {
      highest = std::max(highest, (heights.middle + heights.swing()) * nearness);
    }
  }
  return highest;
}

Outline hemisphere(const Vec3& normal) {
  Outline outline;
  outline.add(circle(Vec3(0), normal, 1));
  return outline;
}

VectorIrradiance vector_irradiance(const Outline& outline) {
  Vec3 sum(0);
  double perimeter = 0;  // Roughly, in radians.
  for (const Edge& edge : outline) {
    const Vec3 term = edge.straight() ? along_segment(edge) : along_arc(edge);
    const double size = std::abs(term.x) + std::abs(term.y) + std::abs(term.z);
    sum += term;
    perimeter += edge.sweep == full_turn ? std::sqrt(size) : size;
  }
  // Each corner is placed to a few units of the last place of its distance, which moves every edge by as much.
  return {sum / full_turn, 4 * std::numeric_limits<double>::epsilon() * perimeter};
}

Vec3 perpendicular(const Vec3& unit) {
  return normalize(std::abs(unit.x) > std::abs(unit.z) ? Vec3(-unit.y, unit.x, 0) : Vec3(0, -unit.z, unit.y));
}

}  // namespace lux::reference
