// The files in which a run is handed to people and to CI services.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// Writes results.json, results.csv, junit.xml and report.html into `folder`, to which the run's image paths are
// relative, and appends a summary to the file that GITHUB_STEP_SUMMARY names, if it is set. If any of that fails, it
// leaves none of the four.
void write_reports(const Path& folder, const RunResult& run);

// Only results.json and results.csv, for a run that is a part of a larger one.
void write_results(const Path& folder, const RunResult& run);

// Call before the work starts, so that a run that ends early leaves no earlier verdict to be taken for its own.
void remove_reports(const Path& folder);

}  // namespace lux
