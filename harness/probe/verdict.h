// From what a probe said to its result and its files.
#pragma once

#include "luxprobe/probe/probe.h"

namespace lux {

// Adds the check that every probe has, settles the status, and dumps the frames into run_folder/NAME. The frames behind
// a failed check get their whole reference first.
ProbeResult conclude(const ProbeInfo& info, Notebook& notebook, const Path& run_folder);

}  // namespace lux
