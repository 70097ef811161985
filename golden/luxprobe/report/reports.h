// The files in which a run is handed to people and to CI services.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

inline constexpr std::array report_names = {"results.json", "results.csv", "junit.xml", "report.html"};

// Beside them: the values that the page loads, and the images of the pairs that luxdiff failed.
inline constexpr const char* report_values_folder = "report.values";
inline constexpr const char* report_images_folder = "report.images";

// Writes the four reports into `folder`, to which the run's image paths are relative. If that fails, it leaves none of
// them. Then appends a summary to the file that GITHUB_STEP_SUMMARY names, if it is set.
void write_reports(const Path& folder, const RunResult& run);

// Only results.json and results.csv, for a run that is a part of a larger one.
void write_results(const Path& folder, const RunResult& run);

// Removes the reports that are ours. Call it first of all, so that a run that ends early leaves no earlier verdict to
// be taken for its own.
void remove_reports(const Path& folder);

// Does that, and refuses before any work is done if another file is in the way.
void make_way_for_reports(const Path& folder);

}  // namespace lux
