// The suite on one driver after another.
#pragma once

#include "luxprobe/suite/suite.h"

namespace lux {

// As typed. COLUMN is a name or a glob; without it, a setting is for every column.
struct SweepOptions {
  std::vector<std::string> drivers;      // "[NAME=]MANIFEST.json"; none means every driver that has a device.
  std::vector<std::string> baselines;    // "[COLUMN=]FILE"
  std::vector<std::string> devices;      // "[COLUMN=]INDEX or NAME"
  std::vector<std::string> environment;  // "COLUMN=VARIABLE=VALUE"
};

std::vector<Path> baseline_files(const SweepOptions& sweep);

// Call it first: a column that is left out, or never reached, must not keep its last results to merge or approve.
void make_way_for_columns(const Path& out_dir, const SweepOptions& sweep);

// Runs `suite` once for each column, into OUT_DIR/NAME, and returns the runs side by side. A driver that is broken, or
// is not the one that answers, gives a column of Missing. The caller holds the folder.
RunResult run_sweep(const SuiteOptions& suite, const SweepOptions& sweep);

}  // namespace lux
