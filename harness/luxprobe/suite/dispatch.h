// Runs many probes in few processes. A driver takes longer to start than most probes take to run, and NVIDIA's starts
// for one process at a time.
#pragma once

#include <functional>
#include <span>

#include "luxprobe/base/process.h"
#include "luxprobe/suite/catalog.h"

namespace lux {

// One for each core, up to 6: each probe uses several, and more devices cost a GPU more to start than they save.
int default_jobs();

struct Dispatch {
  std::vector<std::string> arguments;
  ProcessOptions process;  // Its time-out is for each probe.
  int jobs = default_jobs();

  // Any thread may call these, with the index of a probe. Each probe gets one call of `ended` or of `failed`.
  std::function<void(std::size_t)> starting = [](std::size_t) {};
  std::function<void(std::size_t, const ProcessResult&)> ended;  // As if it had had a process of its own.
  std::function<void(std::size_t, const std::string&)>
      failed;  // With what one of those two threw, or why it did not start.
};

// A crash or a time-out ends only the probe that was running. Rethrows what `failed` throws.
void dispatch(std::span<const ProbeProgram> probes, const Dispatch& how);

}  // namespace lux
