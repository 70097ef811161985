// The light that gets past a source's occluders.
#pragma once

#include <functional>

#include "luxprobe/reference/reference.h"
#include "luxprobe/reference/sight.h"

namespace lux::reference {

// With more triangles than this between a point and an emitter, its visible share is sampled.
inline constexpr std::size_t most_exact_triangles = 1024;

// `light_of` gives the light of a sight, or of any convex part of it, with nothing in the way. The result's `facing`
// is that of the whole light, so that an error in a shadow is a share of the light that casts it.
Estimate shadowed(const Source& source, const Sight& sight, const Surface& surface, const Request& request,
                  const std::function<Estimate(const Sight&)>& light_of);

}  // namespace lux::reference
