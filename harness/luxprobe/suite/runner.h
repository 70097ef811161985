// Runs one probe in its own process, and believes no more of its result than the evidence bears.
#pragma once

#include "luxprobe/base/process.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/catalog.h"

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

ProbeOutcome run_probe(const ProbeProgram& probe, const Invocation& invocation);

}  // namespace lux
