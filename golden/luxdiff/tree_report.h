// OUT_DIR: the reports, and under report.images/NAME/ the reference, test and diff images of each pair that failed.
#pragma once

#include <memory>

#include "luxprobe/results/output_folder.h"
#include "luxprobe/results/results.h"
#include "luxprobe/store/trees.h"

namespace lux {

// Makes the folder and clears it of an earlier run's files. Throws if it overlaps the inputs.
std::unique_ptr<OutputFolder> take_report_folder(const Path& folder, const std::vector<Path>& inputs);

// Writes the pair's images if it failed, and describes it for the reports. Any thread may call this.
ProbeResult report_pair(const Path& folder, const ImageTrees& trees, const PairResult& result);

}  // namespace lux
