// Where a plane cuts a sphere or a tube.
#pragma once

#include <vector>

#include "luxprobe/reference/emitter.h"

namespace lux::reference {

// A polygon on that curve, relative to `point`, for the plane dot(away, p - point) = gap. It turns about `away` by the
// right-hand rule, and is empty if the plane misses.
std::vector<Vec3> section_of(const Emitter& solid, const Vec3& point, const Vec3& away, double gap);

}  // namespace lux::reference
