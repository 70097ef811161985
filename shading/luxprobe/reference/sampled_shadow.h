// An emitter's shadow among more triangles than can be cut out of its outline.
#pragma once

#include "luxprobe/reference/reference.h"
#include "luxprobe/reference/sight.h"

namespace lux::reference {

// `open` is the light with nothing in the way. Each lobe of it is scaled by the share that rays find visible, as Heitz,
// Hill and McGuire do (2018), and its error grows by three standard errors of that share.
Estimate sampled_shadow(const Source& source, const Sight& sight, const Surface& surface, const Request& request,
                        const Estimate& open);

}  // namespace lux::reference
