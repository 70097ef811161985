// The files in which a run is handed to people and to CI services.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/report/results.h"

namespace lux {

// Writes results.json, results.csv, junit.xml and report.html into `folder`, to which the run's image paths are
// relative, and appends a summary to the file that GITHUB_STEP_SUMMARY names, if it is set.
void write_reports(const Path& folder, const RunResult& run);

// Call before the work starts, so that a run that ends early leaves no earlier verdict to be taken for its own.
void remove_reports(const Path& folder);

}  // namespace lux
