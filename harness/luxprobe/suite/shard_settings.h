// What a shard was judged with, so that a merge can refuse shards that do not add up to one run.
#pragma once

#include "luxprobe/suite/baseline.h"
#include "luxprobe/suite/suite.h"

namespace lux {

// Writes shard.txt into the run's folder. It holds digests of contents, since paths differ between machines.
void write_shard_settings(const SuiteOptions& options, const Baseline& baseline);

// The settings in which two shards' folders differ, as "--golden, --shader". Throws if either has no shard.txt.
std::string differing_settings(const Path& one, const Path& other);

}  // namespace lux
