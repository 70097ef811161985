// From what a probe said to its result and its files.
#pragma once

#include "luxprobe/probe/frame_writer.h"
#include "luxprobe/probe/probe.h"

namespace lux {

// Adds the checks that every probe has, holds each check to its limit or its budget, explains the failures, and sees
// the frames written.
ProbeResult conclude(const ProbeInfo& info, Notebook& notebook, const Source& source, const Budgets& budgets,
                     FrameWriter& writer);

}  // namespace lux
