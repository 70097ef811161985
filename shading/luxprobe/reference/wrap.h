// The wrap model's own formula. It is a look, not an integral, so its error is zero.
#pragma once

#include "luxprobe/reference/reference.h"
#include "luxprobe/reference/sight.h"

namespace lux::reference {

// For any light but an ambient one or an environment, which are the same in every model.
Estimate evaluate_wrap(const Source& source, const Surface& surface, const Request& request);

}  // namespace lux::reference
