// Which probes there are, and which of them a run takes. A probe is any executable named probe_NAME.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/results/results.h"

namespace lux {

struct ProbeProgram {
  std::string name;
  Path file;
};

// The probes beside this executable and in `more_folders`, by name.
std::vector<ProbeProgram> find_probes(const std::vector<Path>& more_folders);

// Which of `names` match any of the names or globs in `patterns`; all, if there is none. A pattern that matches
// nothing is an error, since it is probably mistyped.
std::vector<std::string> select_names(const std::vector<std::string>& names, const std::vector<std::string>& patterns);
std::vector<ProbeProgram> select_probes(std::vector<ProbeProgram> probes, const std::vector<std::string>& patterns);

// Leaves in `probes` the share of the shard "I/N". They are dealt out in turn, so the shares differ by one at most.
Shard take_shard(std::vector<ProbeProgram>& probes, const std::string& shard);

struct ProbeDescription {
  std::string claim;
  std::string oracle;
};

ProbeDescription ask_description(const ProbeProgram& probe);

}  // namespace lux
