#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// Joins the runs in `parts`, each "FOLDER" or "NAME=FOLDER", and copies their images into `out_dir`, which the caller
// has locked. Shards that ran on one driver, or share a name, become one run, in which the probes of an absent shard
// are Missing. If several runs remain, they become columns.
RunResult merge_runs(const Path& out_dir, const std::vector<std::string>& parts);

// The folder that a part names.
Path folder_of_part(const std::string& part);

}  // namespace lux
