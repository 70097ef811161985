// Several runs side by side, as a sweep or a merge reports them.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// A run whose files lie in the folder OUT_DIR/NAME.
struct NamedRun {
  std::string name;
  RunResult run;
};

// Refuses a name that is no plain name of a folder.
void require_column_name(const std::string& name);

// One run with a column for each, in which every frame says how far it is from the first column that has it.
RunResult side_by_side(const Path& out_dir, const std::vector<NamedRun>& runs);

// The inverse, except that image paths stay relative to the joint folder.
std::vector<NamedRun> split_columns(const RunResult& joint);

// A table for the terminal: each probe's status in each column, and the most that any check used of its limit.
std::string describe_matrix(const RunResult& joint);

}  // namespace lux
