// Where two rasterisers may differ on which face a pixel shows.
#pragma once

#include "luxprobe/model/vectors.h"

namespace lux {

// Whether the unit normals of two neighbouring pixels are over 25 degrees apart.
inline bool is_crease(const Vec3& normal, const Vec3& other) { return !(dot(normal, other) > 0.9); }

}  // namespace lux
