// An emitter as a set of point lights. Summing any shader's answers to them integrates that shader's own lobes over the
// emitter, whatever they are, which is what its area lights should give.
#pragma once

#include <vector>

#include "luxprobe/model/laws.h"
#include "luxprobe/model/surface.h"

namespace lux::reference {

// The points lie on the part of the emitter that is above the surface's horizon, or 10 cm away in the same direction
// if that is farther, and hold for this surface alone. Each has the plain inverse-square law, and its weight in its
// intensity. They are densest in the surface's highlight, and give Lambert's lobe and the surface's own to
// `relative_error`. The laws give the emitter's range and shape, and the lobe's; a dark end is taken away by points of
// negative intensity. An image and occluders are left out. A light that is no emitter is returned as it is.
std::vector<Light> as_point_lights(const Light& light, const Surface& surface, double relative_error = 1e-3,
                                   const Laws& laws = core_laws);

}  // namespace lux::reference
