// Frames that are drawn only to be looked at, after the verdict, which they cannot change.
#pragma once

#include "luxprobe/base/command_line.h"
#include "luxprobe/probe/notebook.h"
#include "luxprobe/probe/stages.h"

namespace lux {

// Declares --resolution.
void add_resolution_option(Command command, std::optional<int>& resolution);

// Adds to `result`, and writes into its folder: the worst failing point cases, each as its light on a ball and a floor;
// and every scene again, if the settings have a resolution. The source must answer questions that no probe asked.
void illustrate(ProbeResult& result, const Notebook& notebook, Source& source, const ProbeSettings& settings,
                const Path& run_folder);

}  // namespace lux
