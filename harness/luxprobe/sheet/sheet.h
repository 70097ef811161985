// summary.png: a probe's result as one labelled picture, for a file browser or a merge request.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// Draws it from the probe's pictures, writes it into run_folder/NAME, and names it in `probe.sheet`.
void write_sheet(const Path& run_folder, ProbeResult& probe);

}  // namespace lux
