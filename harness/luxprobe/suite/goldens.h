// Holds a run to what was approved.
#pragma once

#include "luxprobe/suite/golden_record.h"

namespace lux {

// Adds a check named "golden FRAME" for each frame, rendered or approved, and gives the probe the status that follows
// from those and from its accepted failures. Call it after the baseline, so that no line of that can excuse a change.
// Writes nothing among the goldens.
void hold_to_goldens(ProbeResult& probe, const GoldenGate& gate);

// The names of the probes that have approved images.
std::vector<std::string> approved_probes(const Path& golden_dir);

// Refuses a run's folder that is the goldens' own, and one that holds any goldens: frames would overwrite them.
void require_apart(const Path& golden_dir, const Path& out_dir);
void require_no_goldens(const Path& out_dir);

}  // namespace lux
