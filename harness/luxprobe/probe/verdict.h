// From what a probe said to its result and its files.
#pragma once

#include "luxprobe/probe/frame_writer.h"
#include "luxprobe/probe/probe.h"

namespace lux {

// Adds the check that every probe has, settles the status, and sees the frames written. The frames behind
// a failed check get their whole reference first.
ProbeResult conclude(const ProbeInfo& info, Notebook& notebook, FrameWriter& writer);

}  // namespace lux
