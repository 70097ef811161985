// Runs probes, and believes no more of a result than the evidence bears.
#pragma once

#include "luxprobe/base/process.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/dispatch.h"

namespace lux {

struct Invocation {
  Path out_dir;
  std::vector<std::string> arguments;  // After OUT_DIR.
  Environment environment;
  double timeout_seconds = 300;
};

struct ProbeOutcome {
  ProbeResult result;
  DeviceInfo device;
  bool judged = true;  // If not, the result is Missing and its message says why.
};

// Calls `done` for each probe, from any thread. If that throws, it is called again with an outcome that says why.
void run_probes(std::span<const ProbeProgram> probes, const Invocation& invocation, int jobs,
                const std::function<void(std::size_t, ProbeOutcome)>& done);

}  // namespace lux
