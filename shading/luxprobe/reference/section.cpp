#include "luxprobe/reference/section.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/reference/visibility.h"

namespace lux::reference {
namespace {

// From a point inside, along a unit direction.
Vec3 exit_from(const Emitter& solid, const Vec3& inside, const Vec3& direction) {
  double in = 0;
  double out = 2 * solid.reach();
  while (out - in > 1e-3 * piercing_error * solid.radius && out - in > 1e-15 * out) {
    const double middle = (in + out) / 2;
    (solid.encloses(inside + middle * direction) ? in : out) = middle;
  }
  return inside + in * direction;
}

// Adds the corners from `from` up to, but without, `to`.
void follow(const Emitter& solid, const Vec3& inside, const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) {
  const Vec3 middle = (from + to) / 2.0;
  const Vec3 bulge = exit_from(solid, inside, normalize(middle - inside));
  if (!(length(cross(bulge - middle, normalize(to - from))) > piercing_error * solid.radius)) {
    corners.push_back(from);
    return;
  }
  follow(solid, inside, from, bulge, corners);
  follow(solid, inside, bulge, to, corners);
}

}  // namespace

std::vector<Vec3> section_of(const Emitter& solid, const Vec3& point, const Vec3& away, double gap) {
  const double height = dot(away, solid.centre - point) - gap;
  const double slope = dot(away, solid.right);
  const double station = slope == 0 ? 0 : std::clamp(-height / slope, -solid.half_width, solid.half_width);
  const double miss = height + station * slope;
  if (std::abs(miss) >= (1 - piercing_error) * solid.radius) return {};

  const Vec3 inside = solid.centre + station * solid.right - miss * away;
  const Vec3 across = std::abs(slope) < 0.999 ? normalize(cross(away, solid.right)) : perpendicular(away);
  const Vec3 along = cross(across, away);
  const std::vector spokes{along, across, -along, -across};
  std::vector<Vec3> corners;
  for (std::size_t i = 0; i < spokes.size(); ++i) {
    follow(solid, inside, exit_from(solid, inside, spokes[i]), exit_from(solid, inside, spokes[(i + 1) % 4]), corners);
  }
  for (Vec3& corner : corners) corner -= point;
  return corners;
}

}  // namespace lux::reference
