// Runs one probe in its own process, and believes no more of its result than the evidence bears.
#pragma once

#include "luxprobe/suite/catalog.h"
#include "luxprobe/support/process.h"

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

// The paths of all of a probe's image files, which may be changed.
std::vector<std::string*> image_paths(ProbeResult& probe);

// A relative path that does not leave the folder to which it is relative.
bool stays_inside(const Path& path);

}  // namespace lux
